import { BookText, Download } from "lucide-react";
import { Link } from "wouter";
import type { BookFileFragment } from "../api/generated";
import { originalUrl } from "../api/media";
import { formatCount, formatSize, joinKnown } from "../format";
import { paths } from "../paths";
import { Row } from "../ui/Row";
import { Section } from "../ui/Section";

export function BookFiles({ bookId, files }: { bookId: string; files: BookFileFragment[] }) {
  const hasChoice = files.length > 1;
  return (
    <Section className="book-files" title={hasChoice ? "Files" : "Details"}>
      <ul className="rows">
        {files.map(({ id, format, pageCount, size }) => (
          <Row
            key={id}
            icon={BookText}
            title={format ?? "Book"}
            detail={joinKnown([pageCount && formatCount(pageCount, "page"), formatSize(size)])}
          >
            {hasChoice && (
              <Link className="button" href={paths.readFile(bookId, id)}>
                Open
              </Link>
            )}
            <a
              className="icon-button"
              href={originalUrl(id)}
              download
              aria-label={joinKnown(["Download", format], " ")}
              title="Download"
            >
              <Download />
            </a>
          </Row>
        ))}
      </ul>
    </Section>
  );
}
