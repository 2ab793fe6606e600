import { Button } from "@mantine/core";
import { IconPlugConnectedX } from "@tabler/icons-react";
import { usePrefetchQuery } from "@tanstack/react-query";
import { Suspense } from "react";
import { Redirect, Route, Switch, useLocation } from "wouter";

import { LiveProvider } from "./api/live";
import { configQuery, useSession } from "./api/session";
import { ErrorBoundary } from "./components/ErrorBoundary";
import { lazily } from "./components/lazily";
import { Loading, Notice } from "./components/Notice";
import { ProjectsPage } from "./pages/ProjectsPage";
import { UploadArea } from "./uploads/UploadArea";

// The editor is not needed to sign in or to list projects, but is fetched at once so that a plan opens quickly.
const planPage = import("./pages/PlanPage");
const PlanPage = lazily("PlanPage", () => planPage);
const Entrance = lazily("Entrance", () => import("./accounts/Entrance"));
const AccountPage = lazily("AccountPage", () => import("./pages/AccountPage"));
const BinPage = lazily("BinPage", () => import("./pages/BinPage"));
const PeoplePage = lazily("PeoplePage", () => import("./pages/PeoplePage"));
const OperationsPage = lazily("OperationsPage", () => import("./operations/OperationsPage"));
const DatasetsPage = lazily("DatasetsPage", () => import("./datasets/DatasetsPage"));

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
      <Suspense fallback={<Loading />}>
        {session.user && !isSecretLink(path) ? (
          <Pages key={session.user.email} isAdmin={session.user.is_admin} />
        ) : (
          <Entrance session={session} />
        )}
      </Suspense>
    </ErrorBoundary>
  );
}

function Pages({ isAdmin }: { isAdmin: boolean }) {
  usePrefetchQuery(configQuery); // an upload and the editor both wait for it
  return (
    <LiveProvider>
      <UploadArea>
        <Suspense fallback={<Loading />}>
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
        </Suspense>
      </UploadArea>
    </LiveProvider>
  );
}
