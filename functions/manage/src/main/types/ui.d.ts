// The types that the console's pages and shared parts pass to each other.

/** What an element can hold. Whatever is false, null or empty is left out. */
type Content = Node | string | number | false | null | undefined | readonly Content[];

type Listeners = { [Name in keyof HTMLElementEventMap as `on${Name}`]?: (event: HTMLElementEventMap[Name]) => unknown };

interface Attributes extends Listeners {
  [name: string]: string | number | boolean | null | undefined | URL | CallableFunction;
}

/** The element that a selector such as "a.button" makes. */
type ElementOf<Selector> = Selector extends `${infer Tag}.${string}`
  ? ElementOf<Tag>
  : Selector extends keyof HTMLElementTagNameMap
    ? HTMLElementTagNameMap[Selector]
    : SVGElement;

/** The named parts of a page's address, or the parameters of its query. */
type Address = Record<string, string>;

type Page = (parameters: Address, query: Address) => Content | Promise<Content>;

/** The fields that only the console has. */
type OwnFieldName = "key" | "remember" | "dropPassword" | "first" | "last";

type FieldName =
  | Routes.FieldName
  | OwnFieldName
  | `utm.${keyof Api.Utm}`
  | `filter.${keyof Api.WebhookFilter}`
  | `set.${keyof Api.LinkRequest | `utm.${keyof Api.Utm}`}`
  | `moveHost.${keyof Api.Replacement}`
  | `preview.${keyof Api.LinkPreview}`
  | `app.android.${keyof Api.AppTargetsAndroidApp}`
  | `app.ios.${keyof Api.AppTargetsIosApp}`;

/** What a form holds, by its fields' names. Each field gives the type that the API takes under that name. */
// biome-ignore lint/suspicious/noExplicitAny: the names are checked, and a field's type is chosen when it is made.
type Values = { [Name in Routes.FieldName | OwnFieldName]?: any };

/** One of a list of choices, with its label. */
type Choice<T = unknown> = readonly [value: T, label: string];

/** A table's column. */
type Column<Item> = readonly [heading: string, cell: (item: Item) => Content];

type Warnings = readonly { detail: string }[];

interface FormOptions<Result = unknown> {
  /** The button's label. With none, the content brings its own button. */
  submit?: string;
  look?: string;
  /** `changes` is a merge patch of what the user edited. `key` is the form's idempotency key. */
  onSubmit(values: Values, changes: Values, key: string): Result | Promise<Result>;
  /** Gives what the user should know first. The form then goes on only at a second press. */
  check?(values: Values, changes: Values): Warnings | Promise<Warnings>;
  onCancel?(): void;
  /** Whether what is typed is work that must not be lost, as a search is not. By default, if there is a `submit`. */
  guarded?: boolean;
}

interface DialogOptions<Result> extends FormOptions<Result> {
  done?: string | ((result: Result) => string);
  /** By default, the page is drawn again. */
  after?(result: Result): unknown;
}

type Slot = HTMLDivElement & { load(render: () => Content | Promise<Content>): Promise<void> };
