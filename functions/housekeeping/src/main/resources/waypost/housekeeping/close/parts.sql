-- Cuts the day's subjects into ranges of about equal work. Closed days after it get ranges too, because whether a
-- member is new on those days depends on this one.
WITH subject_days AS (
  SELECT ${subject} AS subject, closed_log.day, count(*) AS requests
  FROM closed_log
  JOIN closed_days ON closed_days.day = closed_log.day AND closed_days.files = closed_log.files
  WHERE closed_log.day BETWEEN ${from} AND ${to} AND ${subject} IS NOT NULL
  GROUP BY 1, 2
), touched AS (
  SELECT *,
    min(day) OVER (PARTITION BY subject) AS first_day,
    max(CASE WHEN day = ${day} THEN 1 ELSE 0 END) OVER (PARTITION BY subject) AS on_the_day
  FROM subject_days
)
-- A range is settled whole, so the subjects that merely lie within it count toward its size and its first day.
SELECT day, min(first_day) AS first_day,
  min(subject) FILTER (WHERE on_the_day = 1) AS first_subject,
  max(subject) FILTER (WHERE on_the_day = 1) AS last_subject
FROM (
  SELECT *, sum(least(requests, ${size})) OVER (PARTITION BY day ORDER BY subject) / ${size} AS part
  FROM touched
  WHERE day >= ${day}
) AS cut
GROUP BY day, part
HAVING max(on_the_day) = 1
ORDER BY day, part
