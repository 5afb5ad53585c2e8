import { CircleAlert } from "lucide-react";
import { useEffect } from "react";
import { RecentFailuresDocument } from "../../api/generated";
import { useApiQuery } from "../../api/hooks";
import { refreshReads } from "../../api/queryClient";
import { joinKnown } from "../../format";
import { Row } from "../../ui/Row";
import { Section } from "../../ui/Section";
import { Loaded } from "../../ui/states";
import { type Activity, countDeadLetters } from "./activity";
import { DeadLetters } from "./DeadLetters";
import { formatMoment } from "./figures";
import { describeQueue } from "./names";

/** Takes a sample of the activity, so that a burst of failures causes one refresh. */
export function FailuresPage({ activity }: { activity: Activity }) {
  const total = countDeadLetters(activity);
  // biome-ignore lint/correctness/useExhaustiveDependencies: these change whenever the lists do
  useEffect(() => void refreshReads(), [total, activity.failuresSeen]);
  return (
    <>
      <DeadLetters total={total} />
      <RecentFailures />
    </>
  );
}

function RecentFailures() {
  return (
    <Section title="Recent failures" description="The last 100, newest first.">
      <Loaded query={useApiQuery(RecentFailuresDocument, {})}>
        {({ serverActivitySnapshot: { recentFailures } }) =>
          recentFailures.length === 0 ? (
            <p className="nothing">Nothing has failed since the server started.</p>
          ) : (
            <ul className="rows">
              {[...recentFailures]
                .sort((one, other) => other.occurredAt.localeCompare(one.occurredAt))
                .map(({ nodeName, queue, errorMessage, occurredAt }, index) => (
                  <Row
                    // biome-ignore lint/suspicious/noArrayIndexKey: failures have no id, and can be alike
                    key={index}
                    icon={CircleAlert}
                    title={errorMessage ?? "Unknown error"}
                    detail={joinKnown([
                      describeQueue(queue),
                      `on ${nodeName}`,
                      formatMoment(occurredAt),
                    ])}
                  />
                ))}
            </ul>
          )
        }
      </Loaded>
    </Section>
  );
}
