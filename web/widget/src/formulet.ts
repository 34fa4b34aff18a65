// <formulet-example name="…" input='{"p": 0.5}'>. Its children show until it has started.
import { all, h } from "./dom";
import type { Values } from "./domain/domain";
import { isOwnPage } from "./engine/assets";
import { ensureFrame, frameFailure } from "./engine/frame";
import { Failure, retrying, whenNear } from "./engine/retry";
import { siteOf, watchScripts } from "./engine/scripts";
import { extra } from "./extras";
import { needFont } from "./font";
import { loadGiven, readGiven } from "./given";
import { chooseParts, VIEW_ATTRIBUTES } from "./lessons/compact";
import { FormuletExercise } from "./lessons/element";
import { followLink } from "./link";
import { parseMarkup } from "./markup";
import { notice } from "./notices";
import { keepDrafts } from "./panels/drafts";
import { borrowFigures } from "./panels/stills";
import { State } from "./state";
import { addStyles } from "./stylesheet";
import { assemble } from "./widget";

const TAG = "formulet-example";

export class FormuletExample extends HTMLElement {
  static observedAttributes = ["name", "input", ...VIEW_ATTRIBUTES];
  #shadow = this.attachShadow({ mode: "open" });
  #content: HTMLElement = h("slot");
  #styled?: Promise<unknown>;
  #state?: State;
  // What the `input` property was set to, which goes before the attribute.
  #given?: Values | string;
  #turn?: object;
  // Whether the children still show what the attributes ask for. Unknown until it is in a page.
  #childrenMatch?: boolean;

  constructor() {
    super();
    // Some height while it waits, or fifty empty elements would all be in view at once.
    this.#content.style.cssText = "display:block;min-height:20em";
    this.#shadow.append(this.#content);
    // Set before this script ran, it is a plain property that would hide the accessor.
    if (Object.hasOwn(this, "input")) {
      this.#given = this.input;
      Reflect.deleteProperty(this, "input");
    }
    whenNear(this).then(() => this.#start());
  }

  connectedCallback() {
    this.#childrenMatch ??= true;
    addEventListener("hashchange", this);
  }

  disconnectedCallback() {
    removeEventListener("hashchange", this);
  }

  attributeChangedCallback(name: string, before: string | null, after: string | null) {
    if (before === after) return;
    this.#childrenMatch &&= false;
    if (!this.#turn) return;
    // Another view keeps the reader's inputs and code.
    const isView = VIEW_ATTRIBUTES.includes(name);
    if (!isView) this.#given = undefined;
    this.#start(isView ? this.#state : undefined);
  }

  handleEvent() {
    if (this.#state) followLink(this.#state);
  }

  // The inputs that differ from their defaults. Setting it runs the example.
  get input(): Values {
    return this.#state?.changed ?? readGiven(this.#given) ?? {};
  }

  // Frameworks set a property, where there is one, to the attribute's text.
  set input(values: Values | string) {
    this.#given = values;
    if (this.#state) loadGiven(this.#state, values);
  }

  // With `earlier`, the widget that is on screen stays until the new version has come.
  async #start(earlier?: State) {
    const turn = {};
    this.#turn = turn;
    this.#state = earlier;
    this.#styled ??= addStyles(this.#shadow);
    const id = this.getAttribute("name") ?? "";
    const inPage = isOwnPage && this.querySelector(`script[data-bundle="${CSS.escape(id)}"]`);
    // It serves the first start only.
    if (inPage) inPage.remove();
    // The frame starts while the example is on its way.
    if (!frameFailure()) ensureFrame();
    const attempt = async () => {
      if (!id) throw new Failure("The element needs a name attribute, with the example's id.");
      const site = await siteOf(this);
      const [bundle] = await Promise.all([
        site.bundle(id, inPage ? inPage.textContent : undefined),
        this.#styled,
      ]);
      return new State(site, id, bundle, parseMarkup(bundle.html, site));
    };
    const report = (why: string) => {
      if (earlier) return notice(earlier, "renewal", `The new version could not be loaded. ${why}`);
      const problem = h("p", { role: "alert" }, `The example “${id}” could not be started. ${why}`);
      if (this.#content.textContent !== problem.textContent)
        this.#show(h("div", {}, problem, h("slot")));
      this.toggleAttribute("data-failed", true);
    };
    const state = await retrying(this, attempt, report, () => turn === this.#turn);
    if (!state) return;
    this.#adopt(state, earlier);
    if (inPage && !state.bundle.service) this.#renewIfChanged(state);
  }

  // A file host may have let the browser keep the page, with its bundle, since an earlier build.
  async #renewIfChanged(state: State) {
    const { source, draft } = state;
    if (!(await state.site.hasChanged(state.id, state.bundle)) || state !== this.#state) return;
    const isUntouched = state.source === source && state.draft === draft;
    this.#start(isUntouched ? undefined : state);
  }

  #show(content: HTMLElement) {
    this.#content.replaceWith(content);
    this.#content = content;
  }

  #adopt(state: State, earlier?: State) {
    this.#state = state;
    const namesakes = all(document, TAG).filter((each) => each.getAttribute("name") === state.id);
    keepDrafts(state, namesakes.indexOf(this));
    chooseParts(state, this);
    assemble(state, () => this.#start(state));
    const isFirst = this.#content instanceof HTMLSlotElement;
    this.#show(state.root);
    this.removeAttribute("data-failed");
    if (document.querySelector(`[data-of="${CSS.escape(this.id)}"]`))
      extra("lessons", state.root).then((lessons) => lessons.followInProse(state, this.id));
    state.on("outcome", () => {
      const detail = state.evaluation?.outcome;
      if (state === this.#state) this.dispatchEvent(new CustomEvent("outcome", { detail }));
    });
    if (earlier) {
      state.discarded = earlier.discarded;
      state.edit(earlier.editedDraft ?? state.draft);
      loadGiven(state, earlier.changed);
    } else if (!followLink(state)) {
      loadGiven(state, this.#given ?? this.getAttribute("input"));
      if (isFirst && this.#childrenMatch && this.#given === undefined) borrowFigures(state, this);
    }
  }
}

if (!customElements.get(TAG)) {
  watchScripts();
  // Print shows the children of a widget that has not started.
  if (isOwnPage) needFont();
  customElements.define(TAG, FormuletExample);
  customElements.define("formulet-exercise", FormuletExercise);
}
