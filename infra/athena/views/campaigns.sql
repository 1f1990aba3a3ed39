-- Expiry is judged now, not when the snapshot was taken.
SELECT campaign_id, brand_id, name, destination, domain, sender,
  CASE
    WHEN standing IN ('active', 'suspicious') AND expires_at <= CAST(current_timestamp AS timestamp) THEN 'expired'
    ELSE standing
  END AS state,
  created_at, send_at, expires_at,
  follows_id, coalesce(first_campaign_id, campaign_id) AS first_campaign_id, key_column, segment_names, folder,
  coalesce(archived, false) AS archived
FROM (
  SELECT campaign_id, brand_id, name, destination, domain, sender, standing,
    follows_id, first_campaign_id, key_column, segment_names, folder, archived,
    CAST(replace(substr(created_at, 1, 19), 'T', ' ') AS timestamp) AS created_at,
    CAST(replace(substr(send_at, 1, 19), 'T', ' ') AS timestamp) AS send_at,
    CAST(replace(substr(expires_at, 1, 19), 'T', ' ') AS timestamp) AS expires_at
  FROM campaign_snapshots
) AS typed
