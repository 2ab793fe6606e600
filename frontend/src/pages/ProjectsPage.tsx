import { Button, Center, Container, Group, SimpleGrid, Text, Title } from "@mantine/core";
import { useDocumentTitle } from "@mantine/hooks";
import { IconPlugConnectedX, IconUpload } from "@tabler/icons-react";

import { useProjects } from "../api/projects";
import { Header } from "../components/Header";
import { Logo } from "../components/Logo";
import { Loading, Notice } from "../components/Notice";
import { ProjectCard, UploadCard } from "../projects/ProjectCard";
import { StartButtons } from "../projects/StartButtons";
import { Welcome } from "../projects/Welcome";
import { useFilePicker } from "../uploads/UploadArea";
import { usePendingUploads } from "../uploads/useUploads";

export function ProjectsPage() {
  useDocumentTitle("Projects · Floorsmith");
  return (
    <>
      <Header>
        <Logo />
      </Header>
      <Container component="main" size={1240} py={40}>
        <Projects />
      </Container>
    </>
  );
}

function Projects() {
  const { query, projects } = useProjects();
  const uploads = usePendingUploads();
  const pickFiles = useFilePicker();
  if (!projects) {
    if (!query.error) return <Loading />;
    return (
      <Notice icon={IconPlugConnectedX} title="Your projects could not be loaded" message={query.error.message}>
        <Button onClick={() => query.refetch()}>Try again</Button>
      </Notice>
    );
  }
  if (projects.length + uploads.length === 0) return <Welcome />;
  return (
    <>
      <Group justify="space-between" mb="xl">
        <div>
          <Title order={1} size="h2">
            Projects
          </Title>
          <Text c="dimmed" size="sm" mt={2}>
            Drop or paste a floor plan anywhere to add it.
          </Text>
        </div>
        <Group gap="sm">
          <StartButtons />
          <Button leftSection={<IconUpload size={18} />} onClick={pickFiles}>
            Add plans
          </Button>
        </Group>
      </Group>
      <SimpleGrid cols={{ base: 1, xs: 2, sm: 3, lg: 4 }} spacing="lg">
        {uploads.toReversed().map((upload) => (
          <UploadCard key={upload.key} name={upload.name} />
        ))}
        {projects.map((project) => (
          <ProjectCard key={project.id} project={project} />
        ))}
      </SimpleGrid>
      {query.hasNextPage && (
        <Center mt="xl">
          <Button variant="default" loading={query.isFetchingNextPage} onClick={() => query.fetchNextPage()}>
            Show older projects
          </Button>
        </Center>
      )}
    </>
  );
}
