import { Button } from "@mantine/core";
import { IconPlugConnectedX } from "@tabler/icons-react";
import { usePrefetchQuery } from "@tanstack/react-query";
import { Redirect, Route, Switch, useLocation } from "wouter";

import { LiveProvider } from "./api/live";
import { configQuery, useSession } from "./api/session";
import { ErrorBoundary } from "./components/ErrorBoundary";
import { lazily } from "./components/lazily";
import { Loading, Notice } from "./components/Notice";
import { ProjectsPage } from "./pages/ProjectsPage";
import { UploadArea } from "./uploads/UploadArea";

const PlanPage = lazily("PlanPage", () => import("./pages/PlanPage"), <Loading />);
const Entrance = lazily("Entrance", () => import("./accounts/Entrance"), <Loading />);
const AccountPage = lazily("AccountPage", () => import("./pages/AccountPage"), <Loading />);
const BinPage = lazily("BinPage", () => import("./pages/BinPage"), <Loading />);
const PeoplePage = lazily("PeoplePage", () => import("./pages/PeoplePage"), <Loading />);
const OperationsPage = lazily("OperationsPage", () => import("./operations/OperationsPage"), <Loading />);
const DatasetsPage = lazily("DatasetsPage", () => import("./datasets/DatasetsPage"), <Loading />);

// The editor is not needed to sign in or to list projects, but is fetched at once so that a plan opens quickly.
PlanPage.preload().catch(() => {}); // a failure shows when it is needed

/** Such a link may be opened in a browser where someone is signed in. */
const isSecretLink = (path: string) => ["/join", "/reset"].includes(path) && location.hash !== "";

export function App() {
  const { data: session, error, refetch } = useSession();
  const [path] = useLocation();
  if (!session) {
    if (!error) return <Loading />;
    return (
      <Notice icon={IconPlugConnectedX} title="Floorsmith is not answering" message={error.message}>
        <Button onClick={() => refetch()}>Try again</Button>
      </Notice>
    );
  }
  return (
    <ErrorBoundary>
      {session.user && !isSecretLink(path) ? (
        <Pages key={session.user.email} isAdmin={session.user.is_admin} />
      ) : (
        <Entrance session={session} />
      )}
    </ErrorBoundary>
  );
}

function Pages({ isAdmin }: { isAdmin: boolean }) {
  usePrefetchQuery(configQuery); // an upload and the editor both wait for it
  return (
    <LiveProvider>
      <UploadArea>
        <Switch>
          <Route path="/" component={ProjectsPage} />
          <Route path="/projects/:id">{({ id }) => <PlanPage key={id} id={id} />}</Route>
          <Route path="/bin">{() => <BinPage />}</Route>
          <Route path="/account">{() => <AccountPage />}</Route>
          {isAdmin && <Route path="/people">{() => <PeoplePage />}</Route>}
          {isAdmin && <Route path="/operations">{() => <OperationsPage />}</Route>}
          <Route path="/datasets/*?">{() => <DatasetsPage />}</Route>
          <Redirect to="/" replace />
        </Switch>
      </UploadArea>
    </LiveProvider>
  );
}
