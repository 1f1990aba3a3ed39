SELECT day, brand_id, revision, CAST(replace(substr(closed_at, 1, 19), 'T', ' ') AS timestamp) AS closed_at,
  clicks, bots, clicks_added
FROM meter_feed
