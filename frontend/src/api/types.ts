import type { components, paths } from "./schema";

type Schemas = components["schemas"];

export type Config = Schemas["Config"];
export type Dimension = Schemas["Dimension"];
export type Doubt = Schemas["Doubt"];
export type Floor = Schemas["Floor"];
export type Label = Schemas["Label"];
export type Measurement = Schemas["Measurement"];
export type Opening = Schemas["Opening"];
export type Plan = Schemas["Plan"];
export type Revision = Schemas["Revision"];
export type Room = Schemas["Room"];
export type Scale = Schemas["Scale"];
export type Source = Schemas["Source"];
export type Wall = Schemas["Wall"];
export type Node = Schemas["Node"];
export type Fitting = Schemas["Symbol"];
export type Region = Schemas["RegionRequest"];
export type SaveKind = Schemas["SaveRequest"]["kind"];
export type Units = Schemas["User"]["units"];
export type ExportKind = paths["/api/projects/{id}/export/{kind}/"]["get"]["parameters"]["path"]["kind"];
export type Job = Schemas["Job"];
export type Page = Schemas["Page"];
export type Project = Schemas["Project"];
export type Session = Schemas["Session"];
