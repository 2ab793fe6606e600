import { Button, Container, Group, NativeSelect, Text, TextInput, Title } from "@mantine/core";
import { useDebouncedValue, useDocumentTitle } from "@mantine/hooks";
import { IconSearch, IconTrash, IconUpload } from "@tabler/icons-react";
import { Link, useSearchParams } from "wouter";

import { useProjects } from "../api/projects";
import type { Search } from "../api/types";
import { Header } from "../components/Header";
import { Logo } from "../components/Logo";
import { Pending, ShowMore } from "../components/Page";
import { ProjectList } from "../projects/ProjectList";
import { StartButtons } from "../projects/StartButtons";
import { Welcome } from "../projects/Welcome";
import { useUploads } from "../uploads/queue";
import { useFilePicker } from "../uploads/UploadArea";
import { UploadPanel } from "../uploads/UploadPanel";

const SORTS: { value: NonNullable<Search["sort"]>; label: string }[] = [
  { value: "newest", label: "Newest first" },
  { value: "oldest", label: "Oldest first" },
  { value: "changed", label: "Last changed" },
  { value: "name", label: "By name" },
];

export function ProjectsPage() {
  useDocumentTitle("Projects · Floorsmith");
  const bin = (
    <Button
      component={Link}
      href="/bin"
      variant="subtle"
      color="gray"
      c="dimmed"
      px="sm"
      leftSection={<IconTrash size={17} />}
    >
      Bin
    </Button>
  );
  return (
    <>
      <Header actions={bin}>
        <Logo />
      </Header>
      <Container component="main" size={1240} py={{ base: "lg", sm: 40 }}>
        <Projects />
      </Container>
    </>
  );
}

/** Kept in the address, so that Back returns to it. */
function useSearch() {
  const [params, setParams] = useSearchParams();
  const typed = params.get("q") ?? "";
  const sort = SORTS.find(({ value }) => value === params.get("sort"))?.value ?? "newest";
  const [q] = useDebouncedValue(typed.trim(), 150);
  const change = (changes: Record<string, string>) => setParams({ q: typed, sort, ...changes }, { replace: true });
  return { typed, q, sort, change };
}

function Projects() {
  const { typed, q, sort, change } = useSearch();
  const { query, projects, total } = useProjects({ q: q || undefined, sort });
  const hasUploads = useUploads(({ uploads }) => uploads.some(({ isHidden }) => !isHidden));
  const pickFiles = useFilePicker();
  const isSearching = Boolean(typed || q || query.isPlaceholderData);
  if (!isSearching && !hasUploads) {
    if (!projects) return <Pending what="Your projects" error={query.error} retry={query.refetch} />;
    if (projects.length === 0) return <Welcome />;
  }
  return (
    <>
      <Group justify="space-between" mb="lg">
        <div>
          <Title order={1} size="h2">
            Projects
          </Title>
          <Text c="dimmed" size="sm" mt={2} visibleFrom="sm">
            Drop or paste floor plans anywhere to add them.
          </Text>
        </div>
        <Group gap="sm" w={{ base: "100%", xs: "auto" }}>
          <StartButtons flex="1 0 auto" />
          <Button flex="1 0 auto" leftSection={<IconUpload size={18} />} onClick={pickFiles}>
            Add plans
          </Button>
        </Group>
      </Group>
      {hasUploads && <UploadPanel />}
      <Group mb="lg" gap="sm" wrap="nowrap">
        <TextInput
          type="search"
          aria-label="Search"
          placeholder="Name or address"
          leftSection={<IconSearch size={16} />}
          flex="0 1 360px"
          maxLength={200}
          value={typed}
          onChange={(event) => change({ q: event.currentTarget.value })}
        />
        <Text component="output" size="sm" c="dimmed" className="figures" visibleFrom="xs">
          {projects && `${total.toLocaleString("en")} ${q ? "found" : "in all"}`}
        </Text>
        <NativeSelect
          aria-label="Sort"
          ml="auto"
          flex="none"
          data={SORTS}
          value={sort}
          onChange={(event) => change({ sort: event.currentTarget.value })}
        />
      </Group>
      {!projects && <Pending what="Your projects" error={query.error} retry={query.refetch} />}
      {projects?.length === 0 && q && (
        <Text c="dimmed" ta="center" py={80} style={{ overflowWrap: "anywhere" }}>
          No project matches “{q}”.
        </Text>
      )}
      <ProjectList projects={projects ?? []} dated={sort === "changed" ? "updated_at" : "created_at"} />
      <ShowMore query={query} />
    </>
  );
}
