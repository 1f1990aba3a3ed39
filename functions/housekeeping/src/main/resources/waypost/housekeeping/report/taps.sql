-- The taps that count rows have: a closed day's, and an open day's real-time lines. Those that repeat are alike, so the
-- conditions can come before the costly removal of repeats, as they cannot in the view distinct_taps.
SELECT ${columns}
FROM closed_log
JOIN closed_days ON closed_days.day = closed_log.day AND closed_days.files = closed_log.files
WHERE closed_log.day BETWEEN ${firstDay} AND ${lastDay} AND ${conditions}
UNION ALL
SELECT ${columns}
FROM (
  SELECT ${columns}, row_number() OVER (PARTITION BY request_id ORDER BY rules) AS nth
  FROM open_log
  LEFT JOIN closed_days ON closed_days.day = open_log.day
  WHERE open_log.day BETWEEN ${firstOpenDay} AND ${lastDay} AND closed_days.files IS NULL AND source = 'realtime' AND ${conditions}
) AS numbered
WHERE nth = 1
