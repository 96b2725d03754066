// What curators have said about an entry.

import { empty, h, section, time } from "../../dom.js";
import { opener, slot } from "../../parts/editor.js";
import { field, textarea } from "../../parts/fields.js";
import { session } from "../../session.js";

export const commentList = (comments) =>
  h(
    "ul.rows",
    comments.map(({ text, author, time: when }) =>
      h(
        "li.stacked",
        h("p.remark", { dir: "auto" }, text),
        h("p.hint", `${author} · `, time(when)),
      ),
    ),
  );

export function commentSection({ synset, comments }) {
  const writing = () => ({
    fields: field("Comment", textarea("text", "", { required: true })),
    submit: "Add comment",
    edits: ({ text }) => [{ op: "comment", synset: synset.id, text }],
  });
  if (!session.curator && !comments.length) return null;
  return section(
    "Comments",
    session.curator && opener("comment", "Add a comment", writing),
    comments.length ? commentList(comments) : empty("None yet."),
    slot("comment"),
  );
}
