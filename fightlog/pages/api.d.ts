// The types of the HTTP interface, for `tsc`. `make lint` generates build/openapi.d.ts from the OpenAPI description.
import type { components, paths } from "../../build/openapi";

export type Schemas = components["schemas"];

type Method = "get" | "post";
type Filled<Path> = Path extends `${infer Start}{${string}}${infer End}` ? `${Start}${string}${End}` : Path & string;
type Address<Path> = Filled<Path> | `${Filled<Path>}?${string}`;
type Url<M extends Method> = { [P in keyof paths]: paths[P][M] extends object ? Address<P> : never }[keyof paths];
type Operation<U, M extends Method> = { [P in keyof paths]: U extends Address<P> ? paths[P][M] : never }[keyof paths];
type Json<T> = T extends { content: { "application/json": infer Value } } ? Value : never;
type Body<O> = O extends { requestBody: infer Sent } ? Json<Sent> : never;
type Answer<O> = (O extends { responses: { 200: infer Given } } ? Json<Given> : never) | Schemas["Failure"];

// `call` in static/common/server.js.
export type Call = <U extends Url<"get"> | Url<"post">, Sent extends [] | [Body<Operation<U, "post">>, RequestInit?]>(
  url: U,
  ...sent: Sent
) => Promise<Answer<Operation<U, Sent extends [] ? "get" : "post">>>;
