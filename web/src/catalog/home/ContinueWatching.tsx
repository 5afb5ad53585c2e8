import "./ContinueWatching.css";
import { BookOpen, EyeOff, Info, Play } from "lucide-react";
import { Link, useLocation } from "wouter";
import { ContinueWatchingDocument, HideFromContinueWatchingDocument } from "../../api/generated";
import { useApiMutation, useApiQuery } from "../../api/hooks";
import { playAudio } from "../../audio/commands";
import { paths } from "../../paths";
import { Menu, MenuItem } from "../../ui/Menu";
import { Section } from "../../ui/Section";
import { InlineError, Loaded } from "../../ui/states";
import { Artwork } from "../Artwork";
import { ProgressBar } from "../marks";
import { type Resumable, resumablesOf } from "./resumables";

export function ContinueWatching() {
  const query = useApiQuery(ContinueWatchingDocument, {});
  if (query.isPending || query.data?.recentlyWatched?.length === 0) return null;
  return (
    <Section title="Continue watching">
      <Loaded query={query}>
        {({ recentlyWatched }) => (
          <ul className="poster-shelf resume-shelf">
            {resumablesOf(recentlyWatched ?? []).map((item) => (
              <ResumeCard key={item.id} item={item} />
            ))}
          </ul>
        )}
      </Loaded>
    </Section>
  );
}

function ResumeCard({ item }: { item: Resumable }) {
  const { id, name, detail, picture, progress, href, resume } = item;
  const [, navigate] = useLocation();
  const hide = useApiMutation(HideFromContinueWatchingDocument);
  const Icon = resume === paths.read(id) ? BookOpen : Play;
  return (
    <li className="resume-card" data-cover={picture?.type === "COVER"}>
      <button
        type="button"
        className="poster-card"
        aria-label={`Resume ${name}, ${detail}`}
        onClick={() => (typeof resume === "string" ? navigate(resume) : playAudio(resume))}
      >
        <Artwork shape="still" picture={picture} name={name} width={320}>
          <Icon className="resume-icon" />
          <ProgressBar seconds={progress} duration={1} />
        </Artwork>
        <strong>{name}</strong>
        <small>{detail}</small>
      </button>
      <Menu label={`More for ${name}`}>
        <Link className="menu-item" href={href}>
          <Info />
          Details
        </Link>
        <MenuItem icon={EyeOff} label="Hide" onClick={() => hide.mutate({ id })} />
      </Menu>
      <InlineError error={hide.error} />
    </li>
  );
}
