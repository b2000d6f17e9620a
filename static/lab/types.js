/**
 * What the server sends to the lab. Only the type checker reads this file.
 *
 * @import {Facing, Rect, Setting, Thing} from "../types.js"
 *
 * @typedef {[x: number, y: number]} Point In squares.
 * @typedef {[x: number, y: number, facing: Facing]} Pose
 * @typedef {{steps: number[]} & ({mark: "squares", kind: string, rects: Rect[]}
 *   | {mark: "landing", rect: Rect} | {mark: "area", rect: Rect, at: Point, first: number}
 *   | {mark: "edge", line: Point[]} | {mark: "track", line: Point[]} | {mark: "arrow", line: Point[]}
 *   | {mark: "corner", at: Point} | {mark: "line_label", line: Point[], text: string}
 *   | {mark: "squares_label", rect: Rect, text: string})} DiagramMark
 * @typedef {{maneuver: string, chance: number | null, bonus: number | null, cmd: number | null,
 *   dice: string, balks: boolean, sheltered: boolean, reached: number | null}} ContactOdds
 * @typedef {{key: "standard" | "wide" | "swerves" | "slide", title: string, note: string,
 *   placements: [number, number, number][], verdicts: Record<string, ContactOdds>,
 *   judged: number[], idle: number[], marks: DiagramMark[]}} Diagram
 *
 * @typedef {[kind: string, right: number, ahead: number, push: boolean]} PlacedThing
 * @typedef {{preset: string | null, vehicle: string, turn: "left" | "right", skill: number,
 *   things: PlacedThing[], order: number[], tab: "turns" | "swerves", step: number,
 *   resolved: number, place: number, rest: Pose | null}} LabSetup
 * @typedef {{pose: Pose, rect: Rect}} RestingOption
 * @typedef {{queue: string[], contacts: {text: string, details: string[]}[],
 *   places: RestingOption[], ending: string[], rolls: number[], things: Thing[],
 *   condition: string}} TurnResolution
 *
 * @typedef {{parameters: Record<string, string>, notice: string | null, setup: LabSetup,
 *   title: string, walk: [heading: string, sentence: string][], diagrams: [Diagram, Diagram],
 *   frame: Rect, square_feet: number, setting: Setting, vehicle: Thing, driver: Thing,
 *   figures: {width: number, length: number, team: string, facing: Facing, speed: number,
 *   hp: number, max_hp: number},
 *   axes: [right: Point, ahead: Point], things: Thing[], pushable: string[], sequence: string[],
 *   resolution: TurnResolution | null, shelf: {thing: Thing, placed: PlacedThing}[],
 *   choices: {presets: [string, string, string][], vehicles: [string, string][], teams: string[],
 *   facings: Facing[], sides: string[], speeds: number[], longest: number}}} LabView
 */

export {};
