/** A call made before the tracker loaded: the method's name, then its arguments. */
type TurnoutCall = [keyof Turnout, ...unknown[]];

/** What `turnout` may be before the tracker has loaded. */
type TurnoutStub = Partial<Turnout> & { q?: TurnoutCall[]; loaded?: true };

type TurnoutIdentity = { visitor?: string; user?: string; user_signature?: string };

/** An event that the server has not acknowledged, with the time it happened. */
type TurnoutPending = [event: { event_id: string }, time: number];

interface Document {
  readonly prerendering?: boolean;
}

interface Navigator {
  readonly globalPrivacyControl?: boolean;
}
