/**
 * @typedef {{hearing_ms: number, deciding_ms: number, acting_ms: number, speaking_ms: number}} Timings
 * @typedef {{id: number, kind: string, name: string, due: string, ringing?: string, paused?: boolean, label?: string,
 *   repeat?: string}} Timer
 * @typedef {{tool: string, status: string, result: string}} Result
 * @typedef {{id: number, tool: string, risk: string, summary: string, detail?: string, covers?: string, word?: string,
 *   wait_ms: number, until: string}} Approval
 * @typedef {{tag?: keyof HTMLElementTagNameMap, text?: string, href?: string, start?: number, children?: Formatted[]}} Formatted
 * @typedef {{name: string, state: "downloading" | "converting" | "failed" | "cancelled", done: number, total: number,
 *   error?: string, retries?: boolean}} Download
 * @typedef {{id: number, time: string, heard: string, reply: string, formatted?: Formatted[], think?: string,
 *   actions?: (Result & {params?: object})[], outcome: string, timings: Timings}} StoredTurn
 * @typedef {"offline" | "idle" | "listening" | "transcribing" | "thinking" | "executing" | "approval" | "speaking"} State
 *
 * @typedef {object} Events Each event's own fields, by its type. "offline" is the page's own.
 * @property {{taken: boolean}} offline
 * @property {{speak: string, since: string}} startup
 * @property {{}} idle
 * @property {{dictation?: boolean}} listening
 * @property {{text: string}} queued
 * @property {{}} transcribing
 * @property {{}} thinking
 * @property {{}} speaking
 * @property {{}} erased
 * @property {{}} forgotten
 * @property {{change: string}} undoable
 * @property {{text: string, dictation?: boolean}} hearing
 * @property {{text: string}} heard
 * @property {{text: string}} partial
 * @property {{tool: string, params?: object}} executing
 * @property {Result} tool_result
 * @property {Approval} approval
 * @property {{id: number, timed_out?: boolean}} answered
 * @property {{steps: {text: string, state: string}[]}} plan
 * @property {{text: string, speak: string, think: string, formatted?: Formatted[], unasked?: boolean}} response
 * @property {{message: string}} error
 * @property {{outcome: string, timings: Timings}} done
 * @property {{title: string, text: string}} notice
 * @property {{topic: string, message: string, brief?: string}} trouble
 * @property {{downloads: Download[]}} downloads
 * @property {{name: string, key: string, wake: boolean}} settings
 * @property {{on: boolean}} voice_control
 * @property {{jpeg?: string}} marks
 * @property {{timers: Timer[]}} timers
 * @property {{microphone: number, speaker: number}} levels
 *
 * @typedef {{type: "message" | "press", content: string} | {type: "answer", id: number, approved: boolean}
 *   | {type: "view", visible: boolean, levels: boolean, meter: boolean} | {type: "withdraw", id: number}} Message
 *
 * @typedef {{key: string, current: string, options: {value: string, label: string}[]}} Choice
 * @typedef {{name: string, kind: string, note: string, licence: string, size: number,
 *   installed: boolean, begun: boolean, needed: boolean, fetching: boolean, in_use: boolean, suggested: boolean}} Model
 * @typedef {{first_run: boolean, system: string, has_tray: boolean, values: Record<string, string>,
 *   choices: Choice[], models: Model[], server?: string}} Setup
 *
 * @typedef {{title: string, empty?: string, rows: {text: string, detail?: string}[] | null}} Section
 * @typedef {"words" | "replacements" | "commands"} PhraseKind
 * @typedef {{said: string, title?: string, meaning?: string}} Phrase
 * @typedef {{does?: string, says?: string, written: string}} Trial
 */
export {};
