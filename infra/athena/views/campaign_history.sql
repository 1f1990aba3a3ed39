SELECT campaign_id, brand_id, version, changed_at,
  lead(changed_at) OVER (PARTITION BY brand_id, campaign_id ORDER BY version) AS valid_until,
  changed_by, action, destination, state, folder, expires_at
FROM (
  SELECT campaign_id, brand_id, version, changed_by, action, destination, state, folder,
    CAST(replace(replace(substr(changed_at, 1, 23), 'T', ' '), 'Z', '') AS timestamp) AS changed_at,
    CAST(replace(substr(expires_at, 1, 19), 'T', ' ') AS timestamp) AS expires_at
  FROM history_lines
  WHERE link_id IS NULL
) AS typed
