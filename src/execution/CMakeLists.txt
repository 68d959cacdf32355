cerium_layer(execution USES planner)
