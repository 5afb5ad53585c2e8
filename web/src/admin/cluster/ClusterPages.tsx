import "./cluster.css";
import { Redirect, Route, Switch } from "wouter";
import { ActorsDocument } from "../../api/generated";
import { useApiQuery } from "../../api/hooks";
import { paths } from "../../paths";
import { Loaded } from "../../ui/states";
import { ActorsPage } from "./ActorsPage";
import { EventsPage } from "./EventsPage";
import { FailuresPage } from "./FailuresPage";
import { OverviewPage } from "./OverviewPage";
import { SAMPLE_MS, useActivity } from "./useActivity";

/** Holds the live state above its pages, so that the plots go on while another page is shown. */
export function ClusterPages() {
  const { activity, samples } = useActivity();
  const tree = useApiQuery(ActorsDocument, {}, { refetchInterval: SAMPLE_MS });
  return (
    <Loaded query={tree}>
      {({ actors: nodes }) => (
        <Switch>
          <Route path={paths.adminCluster}>
            <OverviewPage nodes={nodes} activity={activity} samples={samples} />
          </Route>
          <Route path={paths.adminEvents}>
            <EventsPage nodes={nodes} readAtMs={tree.dataUpdatedAt} queues={activity.queues} />
          </Route>
          <Route path={paths.adminActors}>
            <ActorsPage nodes={nodes} queues={activity.queues} />
          </Route>
          <Route path={paths.adminFailures}>
            <FailuresPage activity={samples.at(-1)?.activity ?? activity} />
          </Route>
          <Redirect to={paths.adminCluster} replace />
        </Switch>
      )}
    </Loaded>
  );
}
