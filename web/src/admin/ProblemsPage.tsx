import { CircleCheck, FileQuestionMark, FileX } from "lucide-react";
import { FileProblemsDocument } from "../api/generated";
import { usePagedQuery } from "../api/hooks";
import { formatCount } from "../format";
import { NextPageLoader } from "../ui/NextPageLoader";
import { Section } from "../ui/Section";
import { Loaded, Notice } from "../ui/states";
import { FileRow } from "./FileRow";

const problemKinds = {
  BROKEN: { icon: FileX, label: "Broken", className: "badge danger" },
  SKIPPED: { icon: FileQuestionMark, label: "Skipped", className: "badge" },
};

export function ProblemsPage() {
  const problems = usePagedQuery(FileProblemsDocument, {});
  return (
    <Loaded query={problems}>
      {({ items, total }) =>
        total === 0 ? (
          <Notice icon={CircleCheck} title="No problem files">
            Files that are broken, or that a scan had to skip, are listed here with the reason.
          </Notice>
        ) : (
          <Section
            title={formatCount(total, "problem file")}
            description="Replace or rename a file, and the next scan picks it up."
          >
            <ul className="rows">
              {items.map(({ id, path, kind, reason }) => {
                const { icon, label, className } = problemKinds[kind];
                return (
                  <FileRow key={id} icon={icon} path={path} detail={reason}>
                    <span className={className}>{label}</span>
                  </FileRow>
                );
              })}
            </ul>
            <NextPageLoader query={problems} />
          </Section>
        )
      }
    </Loaded>
  );
}
