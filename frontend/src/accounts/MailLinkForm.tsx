import { Alert, Button, TextInput } from "@mantine/core";
import { IconMail } from "@tabler/icons-react";

import { useMailLink } from "../api/accounts";
import { submitting } from "../components/forms";

interface Props {
  path: Parameters<typeof useMailLink>[0];
  sent: (email: string) => string;
}

export function MailLinkForm({ path, sent }: Props) {
  const mail = useMailLink(path);
  if (mail.isSuccess) {
    return (
      <Alert icon={<IconMail />} title="Check your inbox">
        {sent(mail.variables)} It works once, within a day.
      </Alert>
    );
  }
  return (
    <form onSubmit={submitting<{ email: string }>(({ email }) => mail.mutate(email))}>
      <TextInput
        label="Email"
        name="email"
        type="email"
        autoComplete="username"
        error={mail.error?.message}
        size="md"
        required
        withAsterisk={false}
      />
      <Button type="submit" size="md" mt="lg" fullWidth loading={mail.isPending}>
        Send the link
      </Button>
    </form>
  );
}
