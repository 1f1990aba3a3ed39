// Each schema of the OpenAPI document as a global type, such as Api.Link. The lint generates the file.

export * from "../../../target/types/openapi";
export as namespace Api;
