export const INK = "#17508c";
export const GREY = "#7a828c";

export const STYLE = `
@page { size: A4; margin: 16mm 15mm; @bottom-right { content: counter(page) " of " counter(pages); font: 8pt sans-serif } }
* { box-sizing: border-box; print-color-adjust: exact }
body { max-width: 800px; margin: 40px auto; padding: 0 20px; font: 14px/1.5 system-ui, sans-serif; color: #1b1f24; background: #fff; counter-reset: section }
h1 { margin: 0 0 14px; font-size: 26px; line-height: 1.25 }
h1 small { font-size: 15px }
h2 { margin: 34px 0 10px; padding-bottom: 4px; border-bottom: 1.5px solid; font-size: 18px; break-after: avoid }
h2::before { counter-increment: section; content: counter(section) ". " }
h3 { margin: 0 0 4px; font-size: 14px; break-after: avoid }
p, ul { margin: 8px 0 }
p, li, figure, tr, .notice, h2 + table { break-inside: avoid }
h2 + p { break-after: avoid }
p, li, th, td, h4 { overflow-wrap: break-word }
small, figcaption { color: #4d555f; font-size: 12px; font-weight: normal }
small { display: block }
figure { min-width: 0; margin: 16px 0 }
figcaption { margin-top: 4px }
svg { display: block; max-width: 100%; height: auto }
table { width: 100%; margin: 6px 0; border-collapse: collapse; font-size: 13px; font-variant-numeric: tabular-nums }
th, td { padding: 3px 8px; border-bottom: 1px solid #dde1e6; font-weight: normal; text-align: right }
thead th { border-color: #1b1f24; font-weight: 600; vertical-align: bottom }
tr > :first-child { padding-left: 0; text-align: left }
.facts td { text-align: left }
.facts th { width: 36%; color: #4d555f; vertical-align: top }
.bands { table-layout: fixed }
.bands tr > :first-child { width: 19% }
.bands tr > :nth-child(4) { width: 12% }
.bands tr > :nth-child(5) { width: 22% }
.bands tr > :last-child { width: 26%; padding: 0 0 0 16px }
.notice { margin: 10px 0; padding: 4px 14px; border-left: 5px solid #a86a00; background: #fdf5e3 }
.fit { border-color: #1d7044; background: #edf7f1 }
.unfit { border-color: #b02525; background: #fcefef }
.notice strong { font-size: 16px }
.pair { display: grid; grid-template-columns: 1fr 1fr; column-gap: 28px }
.effects { display: grid; grid-template-columns: repeat(3, 1fr); column-gap: 16px }
.effects figure { display: flex; flex-direction: column; justify-content: space-between; margin: 8px 0 }
h4 { margin: 0; font-size: 11px; line-height: 1.3 }
h4 small { font-size: 11px }
.gain { display: flex; align-items: center; justify-content: space-between; width: 200px; margin-left: auto }
.gain i { height: 9px; background: ${INK} }
@media print { body { max-width: none; margin: 0; padding: 0; zoom: 0.88 } }
@media screen and (max-width: 600px) { .pair, .effects { display: block } }
`;
