/**
 * What the server sends. Only the type checker reads this file.
 *
 * @typedef {[x: number, y: number, width: number, height: number]} Rect In squares.
 * @typedef {"north" | "east" | "south" | "west"} Facing
 * @typedef {[label: string, value: number]} Term
 *
 * @typedef {{id: string, type: "vehicle" | "creature" | "object" | "wall", name: string,
 *   kind: string, rect: Rect, state: string, facing?: Facing, aboard?: string | null,
 *   seat?: string | null, free?: boolean, hidden?: boolean} & Record<string, any>} Thing
 *   The other fields are those of the scene format, where the viewer may know them.
 *
 * @typedef {{x: number, y: number, width: number, height: number}} Block
 * @typedef {{options: Record<string, any>, goal: string, terrain: string,
 *   ground: (Block & {kind: string, difficult: boolean})[],
 *   map: (Block & {image: string | null}) | null, race: (Block & {laps: number}) | null}} Setting
 *
 * @typedef {{label: string, terms: Term[], total: number}} Sum
 * @typedef {{text: string, rule?: string, about?: string[], tone?: string, sums?: Sum[],
 *   details?: Line[]}} Line
 * @typedef {{cue: string, id: string, rect?: Rect, facing?: Facing, text?: string, die?: number,
 *   total?: number, dc?: number, success?: boolean}} Cue
 *
 * @typedef {{amount: number, speed: number, slides: boolean, turn_dc?: number,
 *   stopping?: [number, number]}} Choice
 * @typedef {{action: string, label: string, cost: string, why_not: string | null, dc?: number,
 *   against?: Term[], bonus?: Term[], takes_ten?: boolean, chance?: number, choices?: Choice[],
 *   effects?: [string, string]}} Card
 * @typedef {{cards: Card[], modes: {name: string, why_not: string | null}[], mode: string | null,
 *   flies: boolean}} Hand
 * @typedef {Record<string, Rect[]>} Lit By the kind of square.
 * @typedef {{speed: number, distance: number, lit: Lit, straight: Rect, meets: string[], slide_hits?: number,
 *   slides?: {feet: number, chance: number, hits: boolean}[]}} Prospect
 * @typedef {{card: Card, choice: Choice, success: Prospect, failure: Prospect | null}} Preview
 *
 * @typedef {{id: string, maneuver: string, wide: boolean, contacts: number, may_push: boolean,
 *   ally: boolean, solid: boolean, balks: boolean, may_step_aside: boolean, dice: string,
 *   bonus: number | null, taken?: number, wrecks?: number, team_falls?: number, hit?: number,
 *   dealt?: number, stands?: number}} Target
 * @typedef {{steps: string[], bull_rush: string[], sequence: string[], distance: number,
 *   left: number, slide: boolean, lit: Lit, trail: Rect[], facing: Facing, may_turn: boolean,
 *   halts: boolean, signposts: {facing: Facing, rect: Rect}[],
 *   next: {step: string, rect?: Rect, kind?: string, feet?: number}[], targets: Target[],
 *   turn: {side: string, at: number, latest: number, area: Rect | null} | null}} Plan
 *
 * @typedef {{kind: "action" | "walk" | "roll" | "path" | "choice" | "rest" | "wait", key?: string,
 *   seats: string[], subject: string, text?: string, hand: Hand, walkers: string[], walked: string[],
 *   empty_seat: {vehicle: string, square: number[]} | null, dice: string,
 *   totals: [number, number], bonus?: number, dc?: number | null, plan: Plan,
 *   success: boolean | null, options: [string, string][], area: Rect,
 *   places: {pose: [number, number, Facing], rect: Rect}[]}} Prompt Each kind has its own fields.
 *
 * @typedef {{key: string, name: string, initiative: number, members: string[], current: boolean,
 *   waiting: string | null}} Turn
 * @typedef {{id: string, name: string, real_dice: boolean}} Seat
 * @typedef {{revision: number, setting: Setting, round: number, order: Turn[],
 *   things: Record<string, Thing>, lines: Line[]}} Frame
 * @typedef {Frame & {role: "gm" | "player" | "guest" | "screen", seat: string | null, name: string,
 *   prompt: Prompt | null, seats: Seat[], history?: {undo: boolean, redo: boolean},
 *   removed?: Seat[], real_dice?: boolean, code?: string}} View
 * @typedef {Omit<Partial<View>, "things"> & {revision: number, lines: Line[], cues: Cue[],
 *   things: Record<string, Thing | null>}} Patch
 *
 * @typedef {{vehicles: Thing[], creatures: Thing[], objects: Thing[], pullers: string[],
 *   walls: string[], terrains: string[], words: Record<string, string[]>}} Catalogue
 */

export {};
