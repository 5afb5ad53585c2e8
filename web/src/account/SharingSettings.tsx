import {
  type PlaybackSharingSettingsInput,
  SaveSharingPreferencesDocument,
  SharingPreferencesDocument,
} from "../api/generated";
import { useApiQuery } from "../api/hooks";
import { request } from "../api/request";
import { useAutosave } from "../api/useAutosave";
import { Audience, SCOPE_LABELS } from "../together/Audience";
import { Section } from "../ui/Section";
import { Loaded } from "../ui/states";
import { SaveStatus } from "./SaveStatus";

export function SharingSettings() {
  return (
    <Loaded query={useApiQuery(SharingPreferencesDocument, {})}>
      {({ playbackSharingSettings }) => <Preferences saved={playbackSharingSettings} />}
    </Loaded>
  );
}

function Preferences({ saved }: { saved: PlaybackSharingSettingsInput }) {
  const { value, change, saving } = useAutosave(saved, (input) =>
    request(SaveSharingPreferencesDocument, { input }),
  );
  return (
    <>
      <Section
        className="card"
        title="Sharing"
        description="“Play together” in a player lets others in for one session only."
      >
        <Audience
          legend="Who sees what I am playing"
          labels={SCOPE_LABELS}
          scope={value.nowPlayingScope}
          userIds={value.nowPlayingAllowedUserIds}
          onChange={(nowPlayingScope, nowPlayingAllowedUserIds) =>
            change({ nowPlayingScope, nowPlayingAllowedUserIds })
          }
        />
        <Audience
          legend="Who may join and control it"
          labels={{ ...SCOPE_LABELS, SAME_AS_NOW_PLAYING: "Whoever sees it" }}
          scope={value.controlScope}
          userIds={value.controlAllowedUserIds}
          onChange={(controlScope, controlAllowedUserIds) =>
            change({ controlScope, controlAllowedUserIds })
          }
        />
      </Section>
      <SaveStatus saving={saving} />
    </>
  );
}
