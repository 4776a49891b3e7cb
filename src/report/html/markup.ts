/** Text that is already HTML. Whatever else goes into a page is escaped. */
export class Markup {
  constructor(readonly text: string) {}
}

export type Content = Markup | string | number | false | null | undefined | Content[];

function render(content: Content): string {
  if (content instanceof Markup) return content.text;
  if (Array.isArray(content)) return content.map(render).join("");
  if (content === false || content == null) return "";
  return String(content).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

export function html(parts: TemplateStringsArray, ...contents: Content[]): Markup {
  return new Markup(parts.map((part, index) => part + render(contents[index])).join(""));
}

export function paragraph(...contents: Content[]): Markup {
  return html`<p>${contents}</p>`;
}

export function section(title: string, ...contents: Content[]): Markup {
  return html`<section>
    <h2>${title}</h2>
    ${contents}
  </section>`;
}

export function figure(title: string, body: Content, caption: Content): Markup {
  return html`<figure>
    <h3>${title}</h3>
    ${body}
    <figcaption>${caption}</figcaption>
  </figure>`;
}

export function sideBySide(...figures: Content[]): Markup {
  return html`<div class="pair">${figures}</div>`;
}

/** The first cell of a row names it. */
export function table(headings: Content[], rows: Content[][], kind: "figures" | "facts" | "bands" = "figures"): Markup {
  const head = headings.map((heading) => html`<th scope="col">${heading}</th>`);
  const body = rows.map(
    ([name, ...cells]) =>
      html`<tr>
        <th scope="row">${name}</th>
        ${cells.map((cell) => html`<td>${cell}</td>`)}
      </tr>`,
  );
  return html`<table class="${kind}">
    ${
      head.length > 0 &&
      html`<thead>
        <tr>
          ${head}
        </tr>
      </thead>`
    }
    <tbody>
      ${body}
    </tbody>
  </table>`;
}
