import { Alert, Button, PasswordInput, Stack, TextInput } from "@mantine/core";
import type { UseMutationResult } from "@tanstack/react-query";

import type { Credentials } from "../api/session";
import type { Session } from "../api/types";
import { invalidFields, submitting } from "../components/forms";

interface Props {
  mutation: UseMutationResult<Session, Error, Credentials>;
  submitLabel: string;
  /** Where a link says whose it is. */
  email?: string;
  isNewPassword?: boolean;
}

export function CredentialsForm({ mutation, submitLabel, email, isNewPassword }: Props) {
  const { error } = mutation;
  const invalid = invalidFields(error);
  return (
    <form onSubmit={submitting<Credentials>((credentials) => mutation.mutate(credentials))}>
      <Stack>
        {error && !invalid.email && !invalid.password && <Alert color="red">{error.message}</Alert>}
        <TextInput
          label="Email"
          name="email"
          type="email"
          autoComplete="username"
          key={email}
          defaultValue={email}
          readOnly={Boolean(email)}
          variant={email ? "filled" : "default"}
          error={invalid.email}
          size="md"
          required
          withAsterisk={false}
        />
        <PasswordInput
          label="Password"
          name="password"
          autoComplete={isNewPassword ? "new-password" : "current-password"}
          placeholder={isNewPassword ? "At least 8 characters" : undefined}
          error={invalid.password}
          size="md"
          required
          withAsterisk={false}
        />
        <Button type="submit" size="md" mt="xs" loading={mutation.isPending}>
          {submitLabel}
        </Button>
      </Stack>
    </form>
  );
}
