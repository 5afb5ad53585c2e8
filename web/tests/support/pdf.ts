/** A PDF with one line of ASCII on each page, and a last object that no page needs. */
export function pdf(lines: string[], unusedBytes: number): string {
  const stream = (content: string) =>
    `<</Length ${content.length}>>\nstream\n${content}\nendstream`;
  const pageObject = (index: number) => 4 + index * 2;
  const kids = lines.map((_, index) => `${pageObject(index)} 0 R`).join(" ");
  const objects = [
    "<</Type/Catalog/Pages 2 0 R>>",
    `<</Type/Pages/Count ${lines.length}/Kids[${kids}]>>`,
    "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
    ...lines.flatMap((line, index) => [
      `<</Type/Page/Parent 2 0 R/MediaBox[0 0 420 595]/Resources<</Font<</F 3 0 R>>>>/Contents ${pageObject(index) + 1} 0 R>>`,
      stream(`0 0 1 rg 0 495 420 100 re f 0 g BT /F 24 Tf 40 440 Td (${line}) Tj ET`),
    ]),
    stream(" ".repeat(unusedBytes)),
  ];

  let file = "%PDF-1.4\n";
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  objects.forEach((object, index) => {
    table += `${String(file.length).padStart(10, "0")} 00000 n \n`;
    file += `${index + 1} 0 obj\n${object}\nendobj\n`;
  });
  const trailer = `trailer\n<</Size ${objects.length + 1}/Root 1 0 R>>\nstartxref\n${file.length}\n%%EOF\n`;
  return file + table + trailer;
}
