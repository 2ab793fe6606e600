import { Avatar, Badge, Group, Menu, UnstyledButton } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { IconActivity, IconApi, IconDatabase, IconKey, IconLogout, IconUsers } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { Link } from "wouter";

import { useLive } from "../api/live";
import { useSession, useSignOut } from "../api/session";
import classes from "./Header.module.css";

interface Props {
  children: ReactNode;
  tools?: ReactNode;
  actions?: ReactNode;
}

export function Header({ children, tools, actions }: Props) {
  // A socket that is back within a moment is not worth a word.
  const [isOffline] = useDebouncedValue(useLive().isOffline, 1000);
  return (
    <header className={classes.header}>
      <Group gap="xs" wrap="nowrap" flex={1} miw={0}>
        {children}
      </Group>
      <output>
        {isOffline && (
          <Badge color="red" variant="dot" tt="none" size="lg" fw={500}>
            Reconnecting…
          </Badge>
        )}
      </output>
      {tools && <div className={classes.tools}>{tools}</div>}
      {actions}
      <AccountMenu />
    </header>
  );
}

function AccountMenu() {
  const user = useSession().data?.user;
  const signOut = useSignOut();
  if (!user) return null;
  return (
    <Menu position="bottom-end" shadow="md" width={240}>
      <Menu.Target>
        <UnstyledButton aria-label="Account" style={{ borderRadius: "50%" }}>
          <Avatar color="brand" size={36}>
            {user.email.charAt(0).toUpperCase()}
          </Avatar>
        </UnstyledButton>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Label style={{ overflowWrap: "anywhere" }}>{user.email}</Menu.Label>
        <Menu.Item component={Link} href="/account" leftSection={<IconKey size={16} />}>
          Password and API tokens
        </Menu.Item>
        {user.is_admin && (
          <>
            <Menu.Item component={Link} href="/people" leftSection={<IconUsers size={16} />}>
              People
            </Menu.Item>
            <Menu.Item component={Link} href="/operations" leftSection={<IconActivity size={16} />}>
              Jobs and workers
            </Menu.Item>
          </>
        )}
        <Menu.Item component={Link} href="/datasets" leftSection={<IconDatabase size={16} />}>
          {user.is_admin ? "Data sets" : "Submitted plans"}
        </Menu.Item>
        <Menu.Item component="a" href="/api/docs/" leftSection={<IconApi size={16} />}>
          API reference
        </Menu.Item>
        <Menu.Divider />
        <Menu.Item onClick={() => signOut.mutate()} leftSection={<IconLogout size={16} />}>
          Sign out
        </Menu.Item>
      </Menu.Dropdown>
    </Menu>
  );
}
