// What each route takes and gives, looked up by its path as the console spells it: `/webhooks/${id}`.

declare namespace Routes {
  type Method = "get" | "post" | "patch" | "delete";

  type Spelled<Path> = Path extends `${infer Start}{${string}}${infer End}` ? `${Start}${string}${Spelled<End>}` : Path;

  type Same<A, B> = [A, B] extends [B, A] ? true : false;

  /** A path that is built in a variable keeps its type only through `route` in lib/api.js. */
  type Operation<M extends Method, P extends string> = P extends unknown
    ? {
        [Path in keyof Api.paths]: Same<Spelled<Path>, `/v1${P}`> extends true
          ? NonNullable<Api.paths[Path][M]>
          : never;
      }[keyof Api.paths]
    : never;

  /** The arguments after the path, which no call can give if there is no such route. */
  type Arguments<M extends Method, P extends string, Rest extends unknown[]> = [Operation<M, P>] extends [never]
    ? [noSuchRoute: never]
    : Rest;

  type Json<Part> = Part extends { content: { "application/json": infer Content } } ? Content : null;

  /** Beside a 200, a 202 only says to wait, which `send` does. */
  type Success<O> = O extends { responses: infer Each }
    ? Json<Each[200 extends keyof Each ? 200 : Exclude<keyof Each, "default">]>
    : never;

  type Answer<M extends Method, P extends string> = Success<Operation<M, P>>;

  /** An item of the list at a path. */
  type Item<P extends string> = Answer<"get", P> extends { items: (infer One)[] } ? One : never;

  type Optional<T> = T extends object ? { [Name in keyof T]?: Optional<T[Name]> | null } : T;

  type BodyOf<O> = O extends { requestBody?: undefined }
    ? Record<string, never>
    : O extends { requestBody?: infer Request }
      ? Optional<Json<NonNullable<Request>>>
      : never;

  type Body<M extends Method, P extends string> = BodyOf<Operation<M, P>>;

  type ParametersOf<O> = O extends { parameters: { query?: infer Given } } ? NonNullable<Given> : never;

  type Query<P extends string> = Optional<ParametersOf<Operation<"get", P>>>;

  type NamesIn<T> = T extends unknown ? keyof T & string : never;

  /** The name of any field or query parameter that the API has. */
  type FieldName =
    | NamesIn<Api.components["schemas"][keyof Api.components["schemas"]]>
    | NamesIn<ParametersOf<Api.operations[keyof Api.operations]>>;
}
