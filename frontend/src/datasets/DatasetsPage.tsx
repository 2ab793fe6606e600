import { Container, Title } from "@mantine/core";

import { Header } from "../components/Header";
import { Logo } from "../components/Logo";

export function DatasetsPage() {
  return (
    <>
      <Header>
        <Logo />
      </Header>
      <Container component="main" size={1240} py={40}>
        <Title order={1} size="h2">
          Data sets
        </Title>
      </Container>
    </>
  );
}
