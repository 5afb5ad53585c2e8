import "./Audience.css";
import { useId } from "react";
import { ShareableUsersDocument } from "../api/generated";
import { useApiQuery } from "../api/hooks";
import { Choice } from "../ui/fields";
import { Loaded } from "../ui/states";

interface AudienceProps<Scope extends string> {
  legend: string;
  labels: Record<Scope, string>;
  scope: NoInfer<Scope>;
  userIds: string[];
  onChange: (scope: Scope, userIds: string[]) => void;
}

export const SCOPE_LABELS = {
  PRIVATE: "Only me",
  ALLOWLIST: "People I choose",
  EVERYONE: "Everyone",
};

/** Chooses who may do something, by name when the scope is `ALLOWLIST`. */
export function Audience<Scope extends string>(props: AudienceProps<Scope>) {
  const { legend, labels, scope, userIds, onChange } = props;
  const name = useId();
  return (
    <fieldset>
      <legend>{legend}</legend>
      <div className="choices">
        {(Object.keys(labels) as Scope[]).map((option) => (
          <Choice
            key={option}
            type="radio"
            name={name}
            label={labels[option]}
            checked={option === scope}
            onChange={() => onChange(option, userIds)}
          />
        ))}
      </div>
      {scope === "ALLOWLIST" && (
        <People chosen={userIds} onChange={(ids) => onChange(scope, ids)} />
      )}
    </fieldset>
  );
}

function People({ chosen, onChange }: { chosen: string[]; onChange: (ids: string[]) => void }) {
  return (
    <Loaded query={useApiQuery(ShareableUsersDocument, {})}>
      {({ shareableUsers }) => (
        <div className="choices audience-people">
          {shareableUsers.length === 0 && <small>Nobody else has an account here.</small>}
          {shareableUsers.map(({ id, name }) => (
            <Choice
              key={id}
              label={name ?? "Unnamed user"}
              checked={chosen.includes(id)}
              onChange={({ target }) =>
                onChange(target.checked ? [...chosen, id] : chosen.filter((other) => other !== id))
              }
            />
          ))}
        </div>
      )}
    </Loaded>
  );
}
