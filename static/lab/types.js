/**
 * What the server sends to the lab. Only the type checker reads this file.
 *
 * @import {Facing, Rect, Setting, Thing} from "../types.js"
 *
 * @typedef {[x: number, y: number]} Point In squares.
 * @typedef {{mark: string, steps: number[], rect: Rect, rects: Rect[], kind: string, at: Point,
 *   first: number, line: Point[], beside?: Rect, text: string}} Mark Each has its own fields.
 * @typedef {{maneuver: string, chance: number | null, bonus: number | null, cmd: number | null,
 *   dice: string, balks: boolean, sheltered?: boolean, reached?: number}} Verdict
 * @typedef {{key: string, title: string, note: string, spots: [number, number, number][],
 *   verdicts: Record<string, Verdict>, judged: number[], idle: number[],
 *   marks: Mark[]}} Diagram
 *
 * @typedef {[kind: string, right: number, ahead: number, push: boolean]} Placed
 * @typedef {{preset: string | null, vehicle: string, turn: string, skill: number, things: Placed[],
 *   order: number[], tab: string, step: number, resolved: number,
 *   rest: [number, number, Facing] | null}} Setup
 * @typedef {{pose: [number, number, Facing], rect: Rect}} Place
 * @typedef {{queue: string[], contacts: {text: string, details: string[]}[], places: Place[],
 *   ending: string[], rolls: number[], things: Thing[]}} Resolution
 *
 * @typedef {{parameters: Record<string, string>, setup: Setup, title: string,
 *   walk: [heading: string, sentence: string][], diagrams: Diagram[], frame: Rect,
 *   setting: Setting, vehicle: Thing, driver: Thing, axes: [right: Point, ahead: Point],
 *   things: Thing[], sequence: string[], resolution: Resolution | null,
 *   shelf: {thing: Thing, placed: Placed}[],
 *   choices: {presets: string[][], vehicles: [string, string][], teams: string[],
 *   facings: string[], speeds: number[], longest: number}}} View
 */

export {};
