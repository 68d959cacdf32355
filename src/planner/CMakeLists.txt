cerium_layer(planner USES catalyst)
target_sources(planner_test PRIVATE "${PROJECT_SOURCE_DIR}/tests/catalyst/support/plan_test.cc")
