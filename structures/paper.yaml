# The factors of the crash-severity paper's section 4.1. The arrows are ours, not the paper's.
# Copy this file, edit it, and pass it to `telerisk train severity --structure FILE`.

# Each factor is a column of the crash file, with the factors that it depends on. `severity` is the target.
# An arrow is an association, not a cause: "speed_limit: [severity]" says that limits differ between severities.
# A column that is not named here is left out. The arrows must not form a loop.
factors:
  severity: []
  day_of_week: [severity]
  time_of_day: [severity, day_of_week]
  lighting: [severity, time_of_day]
  weather: [severity]
  road_surface: [severity, weather]
  road_class: [severity]
  road_geometry: [severity, road_class]
  work_zone: [severity, road_class]
  speed_limit: [severity, road_class]
  alcohol: [severity, time_of_day]
  drugs: [severity, alcohol]
  distracted: [severity]
  pedestrian: [severity, road_class]
  deer: [severity, lighting]
  crash_type: [severity, deer, pedestrian]
  vehicles_involved: [severity, crash_type]

# The paper's five factors of autonomous driving. No data exists for them, so these figures are made up to show the
# method, and every answer that uses one says so. Once the crash file has such a column, it is learnt instead.
# `share` is of damage-only crashes, and `injury_odds` is against the other states of the same factor.
assumptions:
  gps_accuracy:
    good: { share: 0.9, injury_odds: 1 }
    poor: { share: 0.1, injury_odds: 1.15 }
  sensor_quality:
    good: { share: 0.9, injury_odds: 1 }
    degraded: { share: 0.1, injury_odds: 1.4 }
  sign_quality:
    good: { share: 0.85, injury_odds: 1 }
    poor: { share: 0.15, injury_odds: 1.1 }
  v2i_communication:
    available: { share: 0.3, injury_odds: 1 }
    unavailable: { share: 0.7, injury_odds: 1.1 }
  v2v_communication:
    available: { share: 0.3, injury_odds: 1 }
    unavailable: { share: 0.7, injury_odds: 1.25 }
