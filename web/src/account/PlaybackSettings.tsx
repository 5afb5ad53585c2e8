import { useId } from "react";
import {
  PlaybackPreferencesDocument,
  type PlaybackPreferencesQuery,
  SavePlaybackPreferencesDocument,
} from "../api/generated";
import { useApiQuery } from "../api/hooks";
import { request } from "../api/request";
import { useAutosave } from "../api/useAutosave";
import { Choice } from "../ui/fields";
import { Section } from "../ui/Section";
import { Loaded } from "../ui/states";
import { LanguageList } from "./LanguageList";
import { SaveStatus } from "./SaveStatus";

const HEIGHTS = [2160, 1080, 720, 480];

export function PlaybackSettings() {
  return (
    <Loaded query={useApiQuery(PlaybackPreferencesDocument, {})}>
      {({ userSettings }) => <Preferences saved={userSettings} />}
    </Loaded>
  );
}

function Preferences({ saved }: { saved: PlaybackPreferencesQuery["userSettings"] }) {
  const { value, change, saving } = useAutosave(saved, (input) =>
    request(SavePlaybackPreferencesDocument, { input }),
  );
  const heightId = useId();
  const heights = new Set(value.maxVideoHeight ? [...HEIGHTS, value.maxVideoHeight] : HEIGHTS);
  return (
    <>
      <Section
        className="card"
        title="Languages"
        description="The first one that a video has is chosen."
      >
        <div className="language-lists">
          <LanguageList
            legend="Audio"
            whenEmpty="The video’s own default"
            tags={value.preferredAudioLanguages}
            onChange={(preferredAudioLanguages) => change({ preferredAudioLanguages })}
          />
          <LanguageList
            legend="Subtitles"
            whenEmpty="No preference"
            tags={value.preferredSubtitleLanguages}
            onChange={(preferredSubtitleLanguages) => change({ preferredSubtitleLanguages })}
          />
        </div>
      </Section>
      <Section
        className="card"
        title="Video"
        description="Direct play or transcoding must stay on."
      >
        <div>
          <Choice
            label="Direct play, in original quality"
            checked={value.directPlay}
            disabled={value.directPlay && !value.transcode}
            onChange={({ target }) => change({ directPlay: target.checked })}
          />
          <Choice
            label="Transcoding, where it is needed"
            checked={value.transcode}
            disabled={value.transcode && !value.directPlay}
            onChange={({ target }) => change({ transcode: target.checked })}
          />
          <Choice
            label="Skip intros without asking, and credits between episodes"
            checked={value.autoSkipIntro}
            onChange={({ target }) => change({ autoSkipIntro: target.checked })}
          />
        </div>
        <div className="field">
          <label htmlFor={heightId}>Highest quality</label>
          <select
            id={heightId}
            value={value.maxVideoHeight ?? ""}
            onChange={({ target }) => change({ maxVideoHeight: Number(target.value) || null })}
          >
            <option value="">No limit</option>
            {[...heights].map((height) => (
              <option key={height} value={height}>
                {height}p
              </option>
            ))}
          </select>
        </div>
      </Section>
      <SaveStatus saving={saving} />
    </>
  );
}
