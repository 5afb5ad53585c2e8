import { Check, Copy, UserRound, UserRoundX } from "lucide-react";
import { useRef, useState } from "react";
import {
  FollowersDocument,
  QueueSharingDocument,
  type QueueSharingQuery,
  type RemoteControlScope,
  RemoveFollowerDocument,
  ShareQueueDocument,
} from "../api/generated";
import { useApiMutation, useApiQuery } from "../api/hooks";
import { request } from "../api/request";
import { useAutosave } from "../api/useAutosave";
import { paths } from "../paths";
import { Field } from "../ui/fields";
import { IconButton } from "../ui/IconButton";
import { Row } from "../ui/Row";
import { InlineError, Loaded } from "../ui/states";
import { Audience, SCOPE_LABELS } from "./Audience";
import { useRefetchEvery } from "./useRefetchEvery";

/** The owner's side of a party: who may come, the link for them, and who has come. */
export function Invitation({ queueId }: { queueId: string }) {
  return (
    <>
      <Loaded query={useApiQuery(QueueSharingDocument, { queueId })}>
        {(sharing) => <WhoMayJoin queueId={queueId} sharing={sharing} />}
      </Loaded>
      <InviteLink queueId={queueId} />
      <Followers queueId={queueId} />
    </>
  );
}

const usualLabel = (scope: RemoteControlScope, visibility: keyof typeof SCOPE_LABELS) =>
  `As usual (${SCOPE_LABELS[scope === "SAME_AS_NOW_PLAYING" ? visibility : scope].toLowerCase()})`;

function WhoMayJoin({ queueId, sharing }: { queueId: string; sharing: QueueSharingQuery }) {
  const { getPlayQueue: queue, playbackSharingSettings: usual } = sharing;
  const override = queue?.controlScopeOverride;
  const saved: { scope: keyof typeof SCOPE_LABELS | "USUAL"; userIds: string[] } = {
    scope: override === "SAME_AS_NOW_PLAYING" ? usual.nowPlayingScope : (override ?? "USUAL"),
    userIds: queue?.controlAllowedUserIds ?? [],
  };
  const { value, change, saving } = useAutosave(saved, ({ scope, userIds }) =>
    request(ShareQueueDocument, { queueId, scope: scope === "USUAL" ? null : scope, userIds }),
  );
  return (
    <>
      <Audience
        legend="Who may join and control"
        labels={{ USUAL: usualLabel(usual.controlScope, usual.nowPlayingScope), ...SCOPE_LABELS }}
        {...value}
        onChange={(scope, userIds) => change({ scope, userIds })}
      />
      <InlineError error={saving.error} />
    </>
  );
}

function InviteLink({ queueId }: { queueId: string }) {
  const input = useRef<HTMLInputElement>(null);
  const [isCopied, setCopied] = useState(false);

  function copy() {
    input.current?.select();
    // The Clipboard API is missing on plain HTTP.
    setCopied(document.execCommand("copy"));
  }
  return (
    <Field
      ref={input}
      label="Link to invite with"
      value={location.origin + paths.session(queueId)}
      readOnly
      accessory={
        <IconButton
          icon={isCopied ? Check : Copy}
          label={isCopied ? "Copied" : "Copy"}
          onClick={copy}
        />
      }
    />
  );
}

function Followers({ queueId }: { queueId: string }) {
  const followers = useRefetchEvery(2000, useApiQuery(FollowersDocument, { queueId }));
  const remove = useApiMutation(RemoveFollowerDocument);
  return (
    <Loaded query={followers}>
      {({ sessionFollowers }) => (
        <>
          <ul className="rows" aria-label="Followers">
            {sessionFollowers.length === 0 && <li className="row muted">Nobody has joined yet.</li>}
            {sessionFollowers.map(({ userId, userName, deviceId, deviceName }) => (
              <Row
                key={userId + deviceId}
                icon={UserRound}
                title={userName ?? "Someone"}
                detail={deviceName ?? undefined}
              >
                <IconButton
                  icon={UserRoundX}
                  label={`Send ${userName ?? "them"} away`}
                  onClick={() => remove.mutate({ queueId, userId, deviceId })}
                />
              </Row>
            ))}
          </ul>
          <InlineError error={remove.error} />
        </>
      )}
    </Loaded>
  );
}
