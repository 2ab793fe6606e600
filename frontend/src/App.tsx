import { Button } from "@mantine/core";
import { IconPlugConnectedX } from "@tabler/icons-react";
import { lazy, Suspense } from "react";
import { Redirect, Route, Switch } from "wouter";

import { LiveProvider } from "./api/live";
import { useSession } from "./api/session";
import { ErrorBoundary } from "./components/ErrorBoundary";
import { Loading, Notice } from "./components/Notice";
import { ProjectsPage } from "./pages/ProjectsPage";
import { SetupPage } from "./pages/SetupPage";
import { SignInPage } from "./pages/SignInPage";
import { UploadArea } from "./uploads/UploadArea";

// The editor is not needed to sign in or to list projects, but is fetched at once so that a plan opens quickly.
const planPage = import("./pages/PlanPage");
const PlanPage = lazy(async () => ({ default: (await planPage).PlanPage }));
const DatasetsPage = lazy(async () => ({ default: (await import("./datasets/DatasetsPage")).DatasetsPage }));

export function App() {
  const session = useSession();
  if (!session.data) {
    if (!session.error) return <Loading />;
    return (
      <Notice icon={IconPlugConnectedX} title="Floorsmith is not answering" message={session.error.message}>
        <Button onClick={() => session.refetch()}>Try again</Button>
      </Notice>
    );
  }
  if (session.data.needs_setup) return <SetupPage />;
  if (!session.data.user) return <SignInPage />;
  return (
    <ErrorBoundary>
      <LiveProvider>
        <UploadArea>
          <Suspense fallback={<Loading />}>
            <Switch>
              <Route path="/" component={ProjectsPage} />
              <Route path="/projects/:id">{({ id }) => <PlanPage key={id} id={id} />}</Route>
              <Route path="/datasets/*?" component={DatasetsPage} />
              <Redirect to="/" replace />
            </Switch>
          </Suspense>
        </UploadArea>
      </LiveProvider>
    </ErrorBoundary>
  );
}
