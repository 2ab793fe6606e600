import { ActionIcon, Alert, Badge, Menu, TextInput } from "@mantine/core";
import { useDebouncedState, useDisclosure } from "@mantine/hooks";
import { IconDots, IconSearch } from "@tabler/icons-react";

import { useDeleteAccount, usePeople, useResetLink, useSetStanding } from "../api/accounts";
import { useSession } from "../api/session";
import type { Person } from "../api/types";
import { Confirm } from "../components/Dialog";
import { ShowMore } from "../components/Page";
import { formatDate } from "../plan/format";
import { LinkDialog } from "./LinkDialog";
import { Row, Rows, Section } from "./Section";

export function People() {
  const [search, setSearch] = useDebouncedState("", 150);
  const { query, people } = usePeople(search);
  return (
    <Section
      title="Accounts"
      intro="A locked account keeps its projects, but its sign-in, tokens and share links stop working."
    >
      <TextInput
        type="search"
        aria-label="Search accounts"
        placeholder="Search"
        leftSection={<IconSearch size={16} />}
        onChange={(event) => setSearch(event.currentTarget.value)}
      />
      {query.error && <Alert color="red">{query.error.message}</Alert>}
      <Rows>
        {people?.map((person) => (
          <PersonRow key={person.id} person={person} />
        ))}
      </Rows>
      <ShowMore query={query} />
    </Section>
  );
}

function PersonRow({ person }: { person: Person }) {
  const { id, email, is_admin, is_active, is_self_declared, last_login } = person;
  const isYou = useSession().data?.user?.email === email;
  const [change, reset, remove] = [useSetStanding(id), useResetLink(), useDeleteAccount()];
  const [isAsking, asking] = useDisclosure();
  const seen = last_login ? `Signed in ${formatDate(last_login)}` : "Never signed in";
  return (
    <Row name={email} detail={isYou ? "You" : `${seen}${is_self_declared ? " · Email not checked" : ""}`}>
      {(is_admin || !is_active) && (
        <Badge variant="default" c={is_active ? "brand.9" : "red.9"} tt="none" flex="none">
          {is_active ? "Admin" : "Locked"}
        </Badge>
      )}
      <Menu position="bottom-end" shadow="md">
        <Menu.Target>
          <ActionIcon
            variant="subtle"
            color="gray"
            aria-label={`Actions for ${email}`}
            style={{ visibility: isYou ? "hidden" : undefined }}
          >
            <IconDots size={18} />
          </ActionIcon>
        </Menu.Target>
        <Menu.Dropdown>
          {is_active && <Menu.Item onClick={() => reset.mutate(id)}>Make a password reset link</Menu.Item>}
          <Menu.Item onClick={() => change.mutate({ is_admin: !is_admin })}>
            {is_admin ? "Remove admin rights" : "Make an admin"}
          </Menu.Item>
          <Menu.Item color={is_active ? "red.9" : undefined} onClick={() => change.mutate({ is_active: !is_active })}>
            {is_active ? "Lock" : "Unlock"}
          </Menu.Item>
          <Menu.Item color="red.9" onClick={asking.open}>
            Delete for good
          </Menu.Item>
        </Menu.Dropdown>
      </Menu>
      {isAsking && (
        <Confirm
          title="Delete this account?"
          verb="Delete for good"
          isPending={remove.isPending}
          onConfirm={() => remove.mutate(id)}
          onClose={asking.close}
        >
          This deletes {email} with all its projects, files and share links. It cannot be undone. To keep the projects,
          lock the account instead.
        </Confirm>
      )}
      {reset.data && (
        <LinkDialog title="Password reset" link={reset.data} email={email} life="a day" close={reset.reset} />
      )}
    </Row>
  );
}
