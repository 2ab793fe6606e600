import { ActionIcon, Container, Text, Title } from "@mantine/core";
import { useDocumentTitle } from "@mantine/hooks";
import { IconArrowLeft } from "@tabler/icons-react";
import { Link, Redirect, Route, Switch, useLocation } from "wouter";

import { useSession } from "../api/session";
import { Header } from "../components/Header";
import { Logo } from "../components/Logo";
import { BatchCheck } from "./BatchCheck";
import { Checks } from "./Checks";
import styles from "./Datasets.module.css";
import { Exporting } from "./Exporting";
import { OwnPlans } from "./OwnPlans";
import { StatisticsTab } from "./StatisticsTab";

const TABS = { checks: "Checks", export: "Export", statistics: "Statistics", yours: "Your plans" };

export function DatasetsPage() {
  const isAdmin = useSession().data?.user?.is_admin;
  const title = isAdmin ? "Data sets" : "Submitted plans";
  useDocumentTitle(`${title} · Floorsmith`);
  return (
    <>
      <Header>
        <ActionIcon component={Link} href="/" variant="default" size="lg" mr={6} aria-label="All projects">
          <IconArrowLeft size={18} />
        </ActionIcon>
        <Logo />
      </Header>
      <Container component="main" size={1240} py={{ base: "lg", sm: 32 }}>
        <Title order={1} size="h2">
          {title}
        </Title>
        <Text c="dimmed" size="sm" mt={2} mb="md">
          Plans that their owners have corrected and submitted teach Floorsmith to read more styles of drawing.
        </Text>
        {isAdmin ? <Tabs /> : <OwnPlans />}
      </Container>
    </>
  );
}

function Tabs() {
  const current = useLocation()[0].split("/")[2];
  return (
    <>
      <nav className={styles.tabs} aria-label="Data sets">
        {Object.entries(TABS).map(([tab, name]) => (
          <Link key={tab} href={`/datasets/${tab}`} aria-current={tab === current ? "page" : undefined}>
            {name}
          </Link>
        ))}
      </nav>
      <Switch>
        <Route path="/datasets/checks" component={Checks} />
        <Route path="/datasets/checks/:id">{({ id }) => <BatchCheck key={id} id={Number(id)} />}</Route>
        <Route path="/datasets/export" component={Exporting} />
        <Route path="/datasets/statistics" component={StatisticsTab} />
        <Route path="/datasets/yours" component={OwnPlans} />
        <Redirect to="/datasets/checks" replace />
      </Switch>
    </>
  );
}
