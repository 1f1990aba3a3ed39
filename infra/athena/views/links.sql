-- A job's link is as its manifest has it, unless it was changed on its own. Its campaign's restrictions apply to it.
-- A personal link that stores no variant draws one from the last three characters of its person's first code, as the redirect does.
WITH own AS (
  SELECT m.link_id, m.domain, m.code, m.brand_id,
    CASE WHEN s.link_id IS NULL THEN m.campaign_id ELSE s.campaign_id END AS campaign_id,
    m.job_id, m.file_row,
    CASE WHEN s.link_id IS NULL THEN m.destination ELSE s.destination END AS destination,
    CASE WHEN s.link_id IS NULL THEN m.placeholder_values ELSE s.placeholder_values END AS placeholder_values,
    CASE WHEN s.link_id IS NULL THEN m.title ELSE s.title END AS title,
    CASE WHEN s.link_id IS NULL THEN m.tags ELSE s.tags END AS tags,
    CASE WHEN s.link_id IS NULL THEN m.standing ELSE s.standing END AS standing,
    m.created_at,
    CASE WHEN s.link_id IS NULL THEN m.expires_at ELSE s.expires_at END AS expires_at,
    m.variant, m.segments, m.first_link_id,
    CASE WHEN s.link_id IS NULL THEN m.folder ELSE s.folder END AS folder,
    CASE WHEN s.link_id IS NULL THEN m.sender ELSE s.sender END AS sender,
    CASE WHEN s.link_id IS NULL THEN m.utm_source ELSE s.utm_source END AS utm_source,
    CASE WHEN s.link_id IS NULL THEN m.utm_medium ELSE s.utm_medium END AS utm_medium,
    CASE WHEN s.link_id IS NULL THEN m.utm_campaign ELSE s.utm_campaign END AS utm_campaign,
    CASE WHEN s.link_id IS NULL THEN m.utm_term ELSE s.utm_term END AS utm_term,
    CASE WHEN s.link_id IS NULL THEN m.utm_content ELSE s.utm_content END AS utm_content,
    s.external_id, s.created_by,
    CASE WHEN s.link_id IS NULL THEN m.created_at ELSE s.updated_at END AS updated_at,
    coalesce(m.earlier_clicks, s.earlier_clicks) AS earlier_clicks,
    CASE WHEN s.link_id IS NULL THEN m.metadata ELSE s.metadata END AS metadata
  FROM manifests AS m
  LEFT JOIN link_snapshots AS s ON s.link_id = m.link_id AND s.job_id IS NOT NULL
  UNION ALL
  SELECT link_id, domain, code, brand_id, campaign_id, job_id, CAST(NULL AS bigint), destination, placeholder_values,
    title, tags, standing, created_at, expires_at, variant, NULL, first_link_id,
    folder, sender, utm_source, utm_medium, utm_campaign, utm_term, utm_content,
    external_id, created_by, updated_at, earlier_clicks, metadata
  FROM link_snapshots
  WHERE job_id IS NULL
), joined AS (
  SELECT own.*, coalesce(own.standing, 'active') AS own_standing, coalesce(c.standing, 'active') AS campaign_standing,
    c.folder AS campaign_folder, c.sender AS campaign_sender, c.utm_source AS campaign_source, c.utm_medium AS campaign_medium,
    c.utm_campaign AS campaign_utm_campaign, c.utm_term AS campaign_term, c.utm_content AS campaign_content,
    CAST(replace(substr(coalesce(own.expires_at, c.expires_at), 1, 19), 'T', ' ') AS timestamp) AS ends_at,
    (strpos(digits, substr(tail, 1, 1)) + 62 * strpos(digits, substr(tail, 2, 1))
      + 3844 * strpos(digits, substr(tail, 3, 1))) % element_at(c.split_ends, -1) AS draw
  FROM (
    SELECT own.*, reverse(split_part(coalesce(first_link_id, link_id), '/', 2)) || '--' AS tail,
      '0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz' AS digits
    FROM own
  ) AS own
  LEFT JOIN campaign_snapshots AS c ON c.campaign_id = own.campaign_id
), shares AS (
  SELECT campaign_id AS split_campaign_id, share,
    CASE WHEN place = 1 THEN 0 ELSE element_at(split_ends, place - 1) END AS first_draw,
    element_at(split_ends, place) AS end_draw
  FROM (
    SELECT campaign_id, split_ends, share, array_position(split_names, share) AS place
    FROM campaign_snapshots
    CROSS JOIN UNNEST(split_names) AS names (share)
  ) AS placed
)
SELECT link_id, domain, code, brand_id, campaign_id, job_id, file_row, destination, placeholder_values, title, tags,
  CAST(CASE
    WHEN own_standing = 'deleted' THEN 'deleted'
    WHEN 'blocked' IN (own_standing, campaign_standing) THEN 'blocked'
    WHEN 'deactivated' IN (own_standing, campaign_standing) THEN 'deactivated'
    WHEN own_standing = 'expired' OR ends_at <= CAST(current_timestamp AS timestamp) THEN 'expired'
    WHEN 'suspicious' IN (own_standing, campaign_standing) THEN 'suspicious'
    ELSE 'active'
  END AS varchar) AS state,
  CAST(replace(substr(created_at, 1, 19), 'T', ' ') AS timestamp) AS created_at,
  ends_at AS expires_at,
  CASE WHEN destination IS NULL THEN nullif(coalesce(variant, share), '') END AS variant, segments, first_link_id,
  replace(origin_template, '{host}', CASE WHEN domain = '~' THEN shared_host ELSE domain END)
    || coalesce('/' || coalesce(sender, campaign_sender), '') || '/' || code AS short_url,
  coalesce(folder, campaign_folder) AS folder, external_id,
  coalesce(utm_source, campaign_source) AS utm_source,
  coalesce(utm_medium, campaign_medium) AS utm_medium,
  coalesce(utm_campaign, campaign_utm_campaign) AS utm_campaign,
  coalesce(utm_term, campaign_term) AS utm_term,
  coalesce(utm_content, campaign_content) AS utm_content,
  created_by, CAST(replace(substr(updated_at, 1, 19), 'T', ' ') AS timestamp) AS updated_at, earlier_clicks, metadata
FROM joined
CROSS JOIN (SELECT max(shared_host) AS shared_host, max(origin_template) AS origin_template FROM brand_snapshots) AS site
LEFT JOIN shares ON split_campaign_id = campaign_id AND draw >= first_draw AND draw < end_draw
