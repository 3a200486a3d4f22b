/**
 * @typedef {{hearing_ms: number, deciding_ms: number, acting_ms: number, speaking_ms: number}} Timings
 * @typedef {{id: number, kind: string, name: string, due: string, ringing?: string, paused?: boolean}} Timer
 * @typedef {{tool: string, status: string, result: string}} Result
 * @typedef {{id: number, tool: string, risk: string, summary: string, detail?: string, covers?: string, word?: string,
 *   wait_ms: number}} Approval
 * @typedef {{time: string, heard: string, reply: string, think?: string,
 *   actions?: (Result & {params?: object})[], outcome: string, timings: Timings}} StoredTurn
 * @typedef {"offline" | "idle" | "listening" | "transcribing" | "thinking" | "executing" | "approval" | "speaking"} State
 *
 * @typedef {object} Events Each event's own fields, by its type. "offline" is the page's own.
 * @property {{}} offline
 * @property {{speak: string}} startup
 * @property {{}} idle
 * @property {{}} listening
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
 * @property {{id: number}} answered
 * @property {{steps: {text: string, state: string}[]}} plan
 * @property {{text: string, speak: string, think: string}} response
 * @property {{message: string}} error
 * @property {{outcome: string, timings: Timings}} done
 * @property {{title: string, text: string}} notice
 * @property {{topic: string, message: string}} trouble
 * @property {{task: string, done: number, total: number}} progress
 * @property {{name: string, key: string, wake: boolean}} settings
 * @property {{on: boolean}} voice_control
 * @property {{jpeg?: string}} marks
 * @property {{timers: Timer[]}} timers
 * @property {{microphone: number, speaker: number}} levels
 *
 * @typedef {{type: "message" | "press", content: string} | {type: "answer", id: number, approved: boolean}
 *   | {type: "view", visible: boolean, levels: boolean, meter: boolean}} Message
 *
 * @typedef {{key: string, current: string, options: {value: string, label: string}[]}} Choice
 * @typedef {{name: string, kind: string, note: string, licence: string, size: number,
 *   installed: boolean, fetching: boolean, in_use: boolean, suggested: boolean}} Model
 * @typedef {{first_run: boolean, system: string, has_tray: boolean, values: Record<string, string>,
 *   choices: Choice[], models: Model[]}} Setup
 */
export {};

/** @typedef {{title: string, empty?: string, rows: {text: string, detail?: string}[] | null}} Section */
