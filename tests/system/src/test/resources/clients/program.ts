// Uses the generated TypeScript client, and prints what Program.java prints.
// biome-ignore lint/correctness/noUnresolvedImports: The test generates the client.
import { CampaignsApi, Configuration, JobsApi, LinksApi, LinkUpdatedMessageFromJSON } from "./client/index";

declare const process: { env: Record<string, string> };

const configuration = new Configuration({ basePath: process.env.URL, accessToken: process.env.KEY });
const links = new LinksApi(configuration);

async function main() {
  const made = await links.createLink({
    linkRequest: {
      destination: "https://example.com/sale",
      externalId: "order-1",
      tags: ["sms"],
      metadata: { store: "Pune" },
      expiresAt: new Date(Date.now() + 30 * 86_400_000),
    },
  });
  console.log(`create: ${made.destination} ${made.metadata?.store}`);

  const batch = await links.createLinks({
    batchRequest: { links: [{ destination: "https://example.com/good" }, { destination: "no address" }] },
  });
  for (const item of batch.items ?? []) {
    console.log(`batch: ${item.kind === "link" ? item.destination : `${item.status} ${item.field}`}`);
  }

  const edited = await links.editLink({ code: made.code, editLinkPatch: { title: "Sale" } });
  console.log(`edit: ${edited.title} ${edited.tags}`);

  const upserted = await links.createLink({
    linkRequest: { destination: "https://example.com/moved", externalId: "order-1", ifExists: "update" },
  });
  console.log(`upsert: ${upserted.code === made.code} ${upserted.destination} ${upserted.tags}`);

  console.log(`job: ${(await runJob()).created}`);

  const report = await links.getLinkStats({ code: process.env.TAPPED, groupBy: "city" });
  console.log(`report: ${report.clicks} in ${report.groups?.[0].key}`);

  const message = LinkUpdatedMessageFromJSON(JSON.parse(process.env.MESSAGE));
  console.log(`webhook: ${message.type} ${message.data.title}`);
}

async function runJob() {
  const campaigns = new CampaignsApi(configuration);
  const jobs = new JobsApi(configuration);
  const campaign = await campaigns.createCampaign({
    campaignRequest: { name: "Sale", destination: "https://example.com/{id}" },
  });
  let job = await campaigns.createJob({ id: campaign.id });
  await fetch(job.uploadUrl ?? "", { method: "PUT", body: "id\n1\n2\n" });
  await jobs.startJob({ id: job.id });
  while (!job.finishedAt) {
    await new Promise((resolve) => setTimeout(resolve, 100));
    job = await jobs.getJob({ id: job.id });
  }
  return job;
}

main();
