import { Button, Checkbox, Group, Switch, TextInput } from "@mantine/core";

import { useInvitations, useInvite, useSetSignUp, useWithdraw } from "../api/accounts";
import { useSession } from "../api/session";
import { submitting } from "../components/forms";
import { formatDate } from "../plan/format";
import { LinkDialog } from "./LinkDialog";
import { Row, Rows, Section } from "./Section";

export function Invitations() {
  const [invitations, invite, withdraw] = [useInvitations(), useInvite(), useWithdraw()];
  const submit = submitting<{ email: string; admin?: string }>(({ email, admin }, form) =>
    invite.mutate({ email, is_admin: Boolean(admin) }, { onSuccess: () => form.reset() }),
  );
  return (
    <Section title="Invitations" intro="Each person gets an account of their own, and sees only their own projects.">
      <form onSubmit={submit}>
        <Group align="start">
          <TextInput
            name="email"
            type="email"
            aria-label="Email"
            placeholder="Email"
            flex="1 1 220px"
            autoComplete="off"
            error={invite.error?.message}
            required
          />
          <Checkbox name="admin" label="As an admin" mt={8} />
          <Button type="submit" loading={invite.isPending}>
            Invite
          </Button>
        </Group>
      </form>
      <Rows>
        {invitations.data?.map(({ id, email, is_admin, expires_at }) => (
          <Row
            key={id}
            name={email}
            detail={`Invited${is_admin ? " as an admin" : ""} · Expires ${formatDate(expires_at)}`}
          >
            <Button size="xs" variant="subtle" color="red" c="red.9" onClick={() => withdraw.mutate(id)}>
              Withdraw
            </Button>
          </Row>
        ))}
      </Rows>
      {invite.data && (
        <LinkDialog
          title="Invitation"
          link={invite.data}
          email={invite.variables.email}
          life="seven days"
          close={invite.reset}
        />
      )}
    </Section>
  );
}

export function SignUp() {
  const session = useSession().data;
  const isOpen = session?.is_sign_up_open ?? false;
  const check = session?.sends_email
    ? "They confirm their email first."
    : "With no mail server, their email is not checked.";
  const setSignUp = useSetSignUp();
  return (
    <Section title="Sign-up" intro="While it is closed, only an invitation gives an account.">
      <Switch
        label="Open sign-up"
        description={`Anyone who can reach this site can create an account. ${check}`}
        checked={setSignUp.isPending ? setSignUp.variables : isOpen}
        onChange={(event) => setSignUp.mutate(event.currentTarget.checked)}
      />
    </Section>
  );
}
