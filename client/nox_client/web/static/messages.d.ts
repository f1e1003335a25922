// What the page and its face tell each other. `messages.py` is the other end.

export interface State {
  title: string;
  language: string;
  marks: string[];
  depth: number;
  ring: string;
  keys: Record<string, string>;
  bookmark: object | null;
}

export interface Update {
  parts?: Record<string, string>;
  state?: State;
  said?: string[];
  file?: [name: string, text: string];
  farewell?: string;
}

export type FromPage =
  | { type: "do"; action: string }
  | { type: "play"; position: string; card: number; seat: number; onto: number | null }
  | { type: "choose"; field: string; value: string }
  | { type: "answer"; text: string; way: number }
  | { type: "say"; text: string }
  | { type: "menu" | "back" | "touch" };
