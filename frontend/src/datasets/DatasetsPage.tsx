import { Link, Redirect, Route, Switch, useLocation } from "wouter";

import { useSession } from "../api/session";
import { Page } from "../components/Page";
import { BatchCheck } from "./BatchCheck";
import { Checks } from "./Checks";
import styles from "./Datasets.module.css";
import { Exporting } from "./Exporting";
import { OwnPlans } from "./OwnPlans";
import { StatisticsTab } from "./StatisticsTab";

const TABS = { checks: "Checks", export: "Export", statistics: "Statistics", yours: "Your plans" };

export function DatasetsPage() {
  const isAdmin = useSession().data?.user?.is_admin;
  return (
    <Page title={isAdmin ? "Data sets" : "Submitted plans"} width={isAdmin ? 1240 : undefined}>
      {isAdmin ? <Tabs /> : <OwnPlans />}
    </Page>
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
