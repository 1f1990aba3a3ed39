-- Each change also stores the link as it was before, and the earliest of those is its creation.
-- A link that was never changed has no line, and is still as it was made.
WITH logged AS (
  SELECT link_id, brand_id, campaign_id, CASE WHEN action = 'link.created' THEN 1 ELSE version END AS version,
    CAST(replace(replace(substr(changed_at, 1, 23), 'T', ' '), 'Z', '') AS timestamp) AS changed_at,
    changed_by, action, destination, state, title, tags, folder,
    CAST(replace(substr(expires_at, 1, 19), 'T', ' ') AS timestamp) AS expires_at
  FROM (
    SELECT history_lines.*, row_number() OVER (PARTITION BY brand_id, link_id, action ORDER BY version) AS nth
    FROM history_lines
    WHERE link_id IS NOT NULL
  ) AS numbered
  WHERE action <> 'link.created' OR nth = 1
)
SELECT link_id, brand_id, campaign_id, version, changed_at,
  lead(changed_at) OVER (PARTITION BY brand_id, link_id ORDER BY version) AS valid_until,
  changed_by, action, destination, state, title, tags, folder, expires_at
FROM logged
UNION ALL
SELECT links.link_id, brand_id, campaign_id, 1, created_at, NULL, created_by, 'link.created', destination,
  CASE WHEN job_id IS NOT NULL AND campaign_id IS NULL AND state = 'deactivated' THEN state ELSE 'active' END,
  title, tags, folder, expires_at
FROM links
LEFT JOIN (SELECT DISTINCT link_id FROM history_lines) AS changed ON changed.link_id = links.link_id
WHERE changed.link_id IS NULL
