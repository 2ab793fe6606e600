import { hashKey } from "@tanstack/react-query";

import { ApiError, isRefusal, OUTAGE_RETRY_MS } from "../../api/client";
import { fetchPlan, savePlan, type Stored } from "../../api/plans";
import { SIGNED_OUT, setSession } from "../../api/queryClient";
import type { Plan, SaveKind } from "../../api/types";
import { keepDraft, randomToken, type Draft } from "./drafts";

/** Long enough for the 3D view's request to be served first. */
const PAUSE_MS = 500;

export type SaveState =
  | { status: "saved" | "saving" }
  | { status: "offline"; isKept: boolean }
  | { status: "refused"; reason: string }
  | { status: "conflict"; theirs: Stored };

/** Sends one project's edits, one save at a time, each naming the revision that it builds on. */
export class Autosave {
  state: SaveState = { status: "saved" };
  onState = (_state: SaveState) => {};
  /** The newest revision that the plan on the screen includes. */
  base: number;
  readonly #project: string;
  #draft: Draft | undefined;
  #token = randomToken();
  #isKept = true;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #sending = Promise.resolve();

  constructor(project: string, base: number, draft?: Draft) {
    this.#project = project;
    this.base = draft?.base ?? base;
    this.#draft = draft;
    if (draft) this.push(draft.plan, draft.kind);
  }

  get unsent() {
    return this.#draft?.plan;
  }

  /** Whether closing the page now would lose edits. */
  get isAtRisk() {
    return this.#draft !== undefined && !this.#isKept;
  }

  push(plan: Plan, kind: SaveKind) {
    this.#token = randomToken();
    // An edit that follows at once must not hide a restore from the history.
    this.#keep({
      plan,
      kind: kind === "edited" ? (this.#draft?.kind ?? kind) : kind,
      base: this.base,
      tokens: this.#draft?.tokens ?? [],
    });
    if (this.state.status === "conflict") return;
    if (this.state.status !== "offline") this.#show({ status: "saving" });
    this.#later(PAUSE_MS);
  }

  /** Resolves to whether everything is saved. */
  async flush() {
    await (this.#sending = this.#sending.then(() => this.#send()));
    return !this.#draft;
  }

  /** Ends a conflict by saving over their revision, which stays in the history. */
  overrule(theirs: Stored) {
    this.base = theirs.revision.number;
    this.#show({ status: "saving" });
    this.push(this.#draft!.plan, "replaced");
  }

  /** Moves on to a revision from elsewhere, giving up anything unsent. */
  rebase(number: number) {
    this.base = number;
    this.#keep(undefined);
    this.#show({ status: "saved" });
  }

  async #send() {
    clearTimeout(this.#timer);
    if (!this.#draft || this.state.status === "conflict") return;
    const [{ plan, kind, tokens }, token] = [this.#draft, this.#token];
    this.#keep({ ...this.#draft, tokens: [...new Set([...tokens, token])] });
    try {
      const number = await this.#put(plan, kind, token);
      if (number === undefined) return;
      if (this.#draft.plan === plan) return this.rebase(number);
      this.base = number;
      this.#keep({ ...this.#draft, base: number, tokens: [] });
    } catch (error) {
      if (error instanceof ApiError && error.status === 401) {
        // The editor sends it when it opens again, after signing in.
        this.#show({ status: "offline", isKept: this.#isKept });
        return setSession(SIGNED_OUT);
      }
      if (isRefusal(error)) return this.#show({ status: "refused", reason: (error as Error).message });
      this.#show({ status: "offline", isKept: this.#isKept });
      this.#later(OUTAGE_RETRY_MS);
    }
  }

  /** Gives the new revision's number, or nothing on a conflict. */
  async #put(plan: Plan, kind: SaveKind, token: string): Promise<number | undefined> {
    try {
      return (await savePlan(this.#project, { plan, kind, token, base: this.base })).number;
    } catch (error) {
      if (!(error instanceof ApiError && error.status === 409)) throw error;
    }
    const theirs = await fetchPlan(this.#project);
    // A tab that was opened meanwhile may have sent this very draft. The hash ignores the order of keys.
    if (hashKey([theirs.plan]) === hashKey([plan])) return theirs.revision.number;
    if (!this.#draft!.tokens.includes(theirs.revision.token)) return void this.#show({ status: "conflict", theirs });
    this.base = theirs.revision.number;
    return this.#put(plan, kind, token);
  }

  #keep(draft: Draft | undefined) {
    this.#draft = draft;
    this.#isKept = keepDraft(this.#project, draft);
  }

  #later(delay: number) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.flush(), delay);
  }

  #show(state: SaveState) {
    this.state = state;
    this.onState(state);
  }
}
