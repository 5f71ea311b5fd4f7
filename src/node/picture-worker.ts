import { taskRunner } from '../documents/workers/tasks.js';
import { serve } from './threads.js';

serve(taskRunner());
