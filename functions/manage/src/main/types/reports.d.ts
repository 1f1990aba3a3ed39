// What the console's reports are drawn from.

interface Group {
  key: string;
  clicks: number;
  name?: string | null;
  /** Whether it is the remainder of a long list. */
  rest?: boolean;
}

/** The parts of a report that are drawn. */
type Figures = Pick<
  Api.Report,
  "clicks" | "bots" | "uniques" | "final" | "from" | "to" | "interval" | "tz" | "series"
> & {
  tapped?: number | null;
  earlierClicks?: number | null;
  asOf?: string | null;
  warnings?: Warnings;
  breakdowns?: Record<string, Group[] | undefined> | null;
  topLinks?: Api.TopLink[] | null;
  previous?: Pick<Api.Report, "clicks" | "bots" | "uniques" | "from" | "to" | "series"> | null;
};

/** Without these, a report can only be read and downloaded. */
interface ReportActions {
  onFilter?(dimension: string, group: Group): unknown;
  isFiltered?(dimension: string, key: string): boolean;
  /** A bar's range, in milliseconds since 1970. */
  onNarrow?(span: { from: number; to: number }): unknown;
  linkHref?(link: Api.TopLink): string;
}

interface ReportOptions extends ReportActions {
  /** Whether `uniques` counts a campaign's recipients. */
  recipients?: boolean;
  /** The names of a campaign's segments. */
  segments?: string[];
  /** Goes in the chart's heading. */
  chartControls?: Content;
}

/** A part of a report, which stays on the page while its figures change. */
interface ReportCard {
  element: HTMLElement;
  show(source: { subject: string; report: Figures }): void;
}
