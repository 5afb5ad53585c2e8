import { ArrowDown, ArrowUp, X } from "lucide-react";
import { formatLanguage } from "../format";
import { IconButton } from "../ui/IconButton";

const nameOf = (tag: string) => formatLanguage(tag) ?? tag;

/** Every language with a two-letter code that the browser can name, without obsolete codes. */
function listLanguages() {
  const letters = [..."abcdefghijklmnopqrstuvwxyz"];
  return letters
    .flatMap((first) => letters.map((second) => first + second))
    .filter((tag) => nameOf(tag) !== tag && new Intl.Locale(tag).language === tag)
    .map((tag) => ({ tag, name: nameOf(tag) }))
    .sort((one, other) => one.name.localeCompare(other.name));
}
const LANGUAGES = listLanguages();

interface LanguageListProps {
  legend: string;
  whenEmpty: string;
  tags: string[];
  onChange: (tags: string[]) => void;
}

/** Languages in order of preference. */
export function LanguageList({ legend, whenEmpty, tags, onChange }: LanguageListProps) {
  const without = (tag: string) => tags.filter((other) => other !== tag);
  function move(tag: string, index: number) {
    if (index < 0 || index >= tags.length) return;
    const others = without(tag);
    others.splice(index, 0, tag);
    onChange(others);
  }
  // Another app may have stored "eng" for "en", so names are what is compared.
  const chosen = tags.map(nameOf);

  return (
    <fieldset className="language-list">
      <legend>{legend}</legend>
      <ol className="rows">
        {tags.length === 0 && <li className="row muted">{whenEmpty}</li>}
        {tags.map((tag, index) => (
          <li key={tag} className="row">
            <span className="row-text">{nameOf(tag)}</span>
            <IconButton
              icon={ArrowUp}
              label={`Move ${nameOf(tag)} up`}
              aria-disabled={index === 0}
              onClick={() => move(tag, index - 1)}
            />
            <IconButton
              icon={ArrowDown}
              label={`Move ${nameOf(tag)} down`}
              aria-disabled={index === tags.length - 1}
              onClick={() => move(tag, index + 1)}
            />
            <IconButton
              icon={X}
              label={`Remove ${nameOf(tag)}`}
              onClick={() => onChange(without(tag))}
            />
          </li>
        ))}
      </ol>
      {/* Arrow keys change a closed select, so choosing alone must not add. */}
      <form
        onSubmit={(event) => {
          event.preventDefault();
          onChange([...tags, String(new FormData(event.currentTarget).get("language"))]);
          event.currentTarget.reset();
        }}
      >
        <select name="language" aria-label="Language to add" required>
          <option value="">Choose a language</option>
          {LANGUAGES.filter(({ name }) => !chosen.includes(name)).map(({ tag, name }) => (
            <option key={tag} value={tag}>
              {name}
            </option>
          ))}
        </select>
        <button type="submit" className="button">
          Add
        </button>
      </form>
    </fieldset>
  );
}
