import type { components, paths } from "./schema";

type Schemas = components["schemas"];

export type Drawing = Schemas["Drawing"];
export type DrawnFloor = Schemas["DrawnFloor"];
export type DrawnRoom = Schemas["DrawnRoom"];
export type DrawnShape = Schemas["DrawnShape"];
export type ExportKind = paths["/api/projects/{id}/export/{kind}/"]["get"]["parameters"]["path"]["kind"];
export type Job = Schemas["Job"];
export type Page = Schemas["Page"];
export type Project = Schemas["Project"];
export type Session = Schemas["Session"];
