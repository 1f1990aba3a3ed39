SELECT brand_id, name, time_zone, CAST(replace(substr(created_at, 1, 19), 'T', ' ') AS timestamp) AS created_at
FROM brand_snapshots
