import { Anchor } from "@mantine/core";
import { useHash } from "@mantine/hooks";
import { Link } from "wouter";

/** What follows the # of an invitation or a reset link. */
export function useSecret() {
  const [hash] = useHash({ getInitialValueInEffect: false });
  const secret = new URLSearchParams(hash.slice(1));
  return { token: secret.get("token") ?? "", email: secret.get("email") ?? undefined };
}

export function TextLink({ to, children }: { to: string; children: string }) {
  return (
    <Anchor component={Link} href={to} size="sm" w="fit-content">
      {children}
    </Anchor>
  );
}
