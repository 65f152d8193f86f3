// The page of one pack of takes.

import { pageData } from "board/data.js";
import { badge, breakable, fill, html, picture } from "board/dom.js";
import { masthead } from "board/masthead.js";
import { followRoute, linkTo } from "board/route.js";
import { openPlayer } from "board/take_player.js";

const pack = /** @type {Pack} */ (pageData());

/** @param {TakeVariant} variant */
function seamText({ must_loop: mustLoop, is_smooth: isSmooth, figures }) {
  const gaps = `${figures.pose_gap_deg?.toFixed(2)}° in pose, ${figures.velocity_gap_deg_per_s?.toFixed(0)}°/s in speed and ${figures.root_drift_mm?.toFixed(1)} mm at the root`;
  return html("p", {}, badge(isSmooth ? "pass" : mustLoop ? "fail" : "warn", isSmooth ? "smooth" : "not smooth"),
    ` ${mustLoop ? "This variant must loop." : "This variant need not loop."} `, "pose_gap_deg" in figures && `Its seam has gaps of ${gaps}.`);
}

/**
 * @param {Take} take
 * @param {string} [variantName]
 */
function motionPanel(take, variantName) {
  if (!take.motion) return html("p", { class: "panel" }, "Nothing plays: this take was stopped before it reached the target rig.");
  const { variants } = take;
  const variant = variants.find(({ name }) => name === variantName) ?? variants.find((one) => one.must_loop) ?? variants.at(0);
  const player = html("div", { class: "player" });
  openPlayer(player, take, variant).catch((/** @type {Error} */ error) => player.replaceChildren(`Nothing plays: ${error.message}`));
  return html("section", { class: "panel" },
    html("div", { class: "row" }, html("h2", {}, breakable(take.clip)),
      variant && html("nav", { class: "chips", "aria-label": "Variant" }, variants.map(({ name }) =>
        html("a", { href: linkTo({ take: take.clip, variant: name }), "aria-current": name === variant.name }, name)))),
    player,
    variant && [seamText(variant), picture(variant.plot, "The steps of the worst bones, across the seam")],
    html("p", { class: "account" }, take.account));
}

/** @param {Take} take */
const findingsPanel = ({ findings }) => findings.length > 0 && html("ol", { class: "panel findings" }, findings.map(({ status, code, text, image }) =>
  html("li", {}, badge(status), " ", html("b", {}, code), ` ${text} `, image && html("a", { href: image }, "Picture"))));

/** @param {Take} take */
const intakePanel = ({ intake }) => html("details", { class: "panel", open: intake.some(({ status }) => status === "fail") },
  html("summary", {}, "Intake"),
  html("ol", { class: "findings" }, intake.map(({ rule, requirement, status, detail }) =>
    html("li", {}, badge(status, status === "skipped" ? "n/a" : status), " ", html("b", {}, `${rule}: ${requirement}`), ` ${detail}`))));

const main = html("main");
document.body.append(
  masthead(pack.is_green ? "pass" : "fail", `${pack.id}: ${pack.verdict}`, `${pack.date}. ${pack.target}`),
  html("nav", { class: "tabs" }, html("a", { href: "#?", "aria-current": true }, "Takes"),
    html("a", { href: `${pack.folder}/index.html` }, "Gates"), html("a", { href: `${pack.folder}.md` }, "Checklist")),
  main);

followRoute((route) => {
  const take = pack.takes.find(({ clip }) => clip === route.take) ?? pack.takes.find(({ ships }) => !ships) ?? pack.takes[0];
  const isPack = pack.takes.length > 1;
  const scrolled = main.querySelector(".sites")?.scrollTop ?? 0;
  const list = html("ol", { class: "panel sites" }, pack.takes.map(({ clip, ships }) => html("li", {},
    html("a", { href: linkTo({ take: clip }), "aria-current": clip === take.clip }, badge(ships ? "pass" : "fail", ships ? "green" : "red"), " ", breakable(clip)))));
  main.replaceChildren();
  fill(main, {}, [html("div", { class: isPack && "beside" }, isPack && list,
    html("div", {}, motionPanel(take, route.variant), findingsPanel(take), intakePanel(take)))]);
  list.scrollTop = scrolled;
});
