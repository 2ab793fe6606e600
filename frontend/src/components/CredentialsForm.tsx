import { Alert, Button, PasswordInput, Stack, TextInput } from "@mantine/core";
import type { UseMutationResult } from "@tanstack/react-query";
import type { SubmitEvent } from "react";

import { ApiError } from "../api/client";
import type { Credentials } from "../api/session";
import type { Session } from "../api/types";

interface Props {
  mutation: UseMutationResult<Session, Error, Credentials>;
  submitLabel: string;
  isNewAccount?: boolean;
}

export function CredentialsForm({ mutation, submitLabel, isNewAccount }: Props) {
  const { error } = mutation;
  const invalid = error instanceof ApiError ? error.invalid : {};

  function submit(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    mutation.mutate({ email: form.get("email") as string, password: form.get("password") as string });
  }

  return (
    <form onSubmit={submit}>
      <Stack>
        {error && !invalid.email && !invalid.password && <Alert color="red">{error.message}</Alert>}
        <TextInput
          label="Email"
          name="email"
          type="email"
          autoComplete="username"
          error={invalid.email}
          size="md"
          required
          withAsterisk={false}
        />
        <PasswordInput
          label="Password"
          name="password"
          autoComplete={isNewAccount ? "new-password" : "current-password"}
          placeholder={isNewAccount ? "At least 8 characters" : undefined}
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
