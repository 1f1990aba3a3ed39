-- A job's link is as its manifest has it, unless it was changed on its own. Its campaign's restrictions apply to it.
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
    CASE WHEN s.link_id IS NULL THEN m.expires_at ELSE s.expires_at END AS expires_at
  FROM manifests AS m
  LEFT JOIN link_snapshots AS s ON s.link_id = m.link_id AND s.job_id IS NOT NULL
  UNION ALL
  SELECT link_id, domain, code, brand_id, campaign_id, job_id, CAST(NULL AS bigint), destination, placeholder_values,
    title, tags, standing, created_at, expires_at
  FROM link_snapshots
  WHERE job_id IS NULL
), joined AS (
  SELECT own.*, coalesce(own.standing, 'active') AS own_standing, coalesce(c.standing, 'active') AS campaign_standing,
    CAST(replace(substr(coalesce(own.expires_at, c.expires_at), 1, 19), 'T', ' ') AS timestamp) AS ends_at
  FROM own
  LEFT JOIN campaign_snapshots AS c ON c.campaign_id = own.campaign_id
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
  ends_at AS expires_at
FROM joined
